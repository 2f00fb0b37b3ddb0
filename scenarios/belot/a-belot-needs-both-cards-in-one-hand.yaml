# South has the king of trumps and North the queen.
title: A belot needs both cards in one hand
hands:
  S: TC 7D KD JH KH JS KS AS
  E: AC 8D TD JD 7H TH AH 9S
  N: 7C JC 9D QD AD 9H QH 8S
  W: 8C 9C QC KC 8H 7S TS QS
contract: hearts by S
tricks:
  - KH(belot)
expect:
  belots: {NS: 0, EW: 0}
  events:
    - {event: claim_refused, seat: S, claim: belot, trick: 1, reason: not_held}
  never:
    - {event: belot_announced}
