# East says nothing with the king, and claims with the queen.
title: A belot claimed on the second card is too late
hands:
  S: QD 9H JH AH 9S TS QS KS
  E: 9C JC TH QH KH 7S 8S AS
  N: 7C 8C QC KC 9D JD AD JS
  W: TC AC 7D 8D TD KD 7H 8H
contract: hearts by S
tricks:
  - JH KH(silent) KC 7H
  - 9H QH(belot)
expect:
  belots: {NS: 0, EW: 0}
  events:
    - {event: belot_lost, seat: E, suit: hearts, trick: 1, reason: silent}
    - {event: claim_refused, seat: E, claim: belot, trick: 2, reason: too_late}
  never:
    - {event: belot_announced}
