# At 81 : 81 the defenders write their 8, and the declarers' 8 hang.
title: Equal totals hang the declarers' share
hands:
  S: 8C 8D KD AD 9H KH 8S AS
  E: 9C QC 7D TH JH 7S JS QS
  N: 7C TC JC KC 9D JD 7H QH
  W: AC TD QD 8H AH 9S TS KS
contract: hearts by S
tricks:
  - 8S JS QH KS
  - JD QD KD 7D
  - 8D TH 9D TD
  - QC JC AC 8C
  - AH 9H JH 7H
  - 7S KC 9S AS
  - KH QS 7C 8H
  - AD 9C TC TS
expect:
  outcome: hanging
  raw: {NS: 81, EW: 81}
  points: {NS: 0, EW: 8}
  hanging: 8
