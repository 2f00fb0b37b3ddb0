# East ruffs a club with the first card of a belot.
title: A ruff loses the belot
rules: {profile: arena, belot_on_ruff: lost}
hands:
  S: 8C KC AC JD 7H 8H 9S TS
  E: 7D 8D KD TH QH KH 7S KS
  N: 9C TC AD 9H JH 8S JS QS
  W: 7C JC QC 9D TD QD AH AS
contract: hearts by S
tricks:
  - AC KH
expect:
  belots: {NS: 0, EW: 0}
  events:
    - {event: belot_lost, seat: E, suit: hearts, trick: 1, reason: ruffed}
  never:
    - {event: belot_announced}
---
title: A ruff announces the belot
rules: {profile: arena, belot_on_ruff: counts}
hands:
  S: 8C KC AC JD 7H 8H 9S TS
  E: 7D 8D KD TH QH KH 7S KS
  N: 9C TC AD 9H JH 8S JS QS
  W: 7C JC QC 9D TD QD AH AS
contract: hearts by S
tricks:
  - AC KH
expect:
  belots: {NS: 0, EW: 20}
  events:
    - {event: belot_announced, seat: E, suit: hearts, trick: 1}
  never:
    - {event: belot_lost}
