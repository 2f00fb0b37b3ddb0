# West has no club and holds the top trump, but East's ruff is winning.
title: No duty to overruff partner
hands:
  S: 8C 9C JC QC AC TD AH AS
  E: 8D JD QD 8H QH 7S TS KS
  N: 7C TC KC 9D 7H TH JS QS
  W: 7D KD AD 9H JH KH 8S 9S
contract: hearts by S
tricks:
  - AC 8H 7C 7D
expect:
  events:
    - {event: trick_won, seat: E, points: 11}
