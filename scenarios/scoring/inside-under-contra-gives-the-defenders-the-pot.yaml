# 162 rounds to 16, and 16 x 2 = 32.
title: Inside under contra gives the defenders the pot
hands:
  S: 8C 9C JC KC 9D TD KD AH
  E: 7D 8D QD 8H JH KH 7S 9S
  N: 7C TC AC AD 9H QH JS AS
  W: QC JD 7H TH 8S TS QS KS
contract: hearts by S contra
tricks:
  - 9C 8H 7C QC
  - JH 9H 7H AH
  - QD AD JD 9D
  - AC TH 8C 9S
  - KS JC 7S AS
  - QH TS KC KH
  - 8D JS QS TD
  - KD 7D TC 8S
expect:
  outcome: inside
  raw: {NS: 72, EW: 90}
  points: {NS: 0, EW: 32}
  hanging: 0
