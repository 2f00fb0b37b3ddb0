# In all trumps East throws the king of hearts on a club. The claim is refused, the belot lost.
title: A belot claimed on a discard is refused
hands:
  S: 7C 8C TC JC KC KD AD KS
  E: 7D 8D JD 7H QH KH 8S TS
  N: 9C QC AC 9D TD 8H 9H JS
  W: QD TH JH AH 7S 9S QS AS
contract: all-trumps by S
tricks:
  - JC KH(belot)
expect:
  belots: {NS: 0, EW: 0}
  events:
    - {event: claim_refused, seat: E, claim: belot, trick: 1, reason: discarded}
    - {event: belot_lost, seat: E, suit: hearts, trick: 1, reason: discarded}
  never:
    - {event: belot_announced}
