# East ruffs with the king. Leading the queen next is too late.
title: The second card cannot revive a ruffed belot
hands:
  S: 9C JC AC JD 7H AH QS AS
  E: 7D 8D TH QH KH 9S JS KS
  N: 7C KC 9D TD QD 8H JH 8S
  W: 8C TC QC KD AD 9H 7S TS
contract: hearts by S
tricks:
  - AC KH 7C 8C
  - QH(belot)
expect:
  belots: {NS: 0, EW: 0}
  events:
    - {event: belot_lost, seat: E, suit: hearts, trick: 1, reason: ruffed}
    - {event: claim_refused, seat: E, claim: belot, trick: 2, reason: too_late}
  never:
    - {event: belot_announced}
