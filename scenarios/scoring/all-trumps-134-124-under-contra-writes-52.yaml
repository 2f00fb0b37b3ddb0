# 134 + 124 = 258 rounds to 26, and 26 x 2 = 52.
title: All trumps made under contra writes 52
hands:
  S: JC QC 8D JD JH 9S TS KS
  E: TC KC 9D KH 7S 8S JS AS
  N: 7C TD KD AD 7H 9H QH QS
  W: 8C 9C AC 7D QD 8H TH AH
contract: all-trumps by S contra
tricks:
  - JH KH QH 8H
  - JD 9D TD 7D
  - QC TC 7C 9C
  - AC JC KC QS
  - 9S JS 9H QD
  - 7S KD AH TS
  - KS AS 7H 8C
  - 8S AD TH 8D
expect:
  outcome: made
  raw: {NS: 134, EW: 124}
  points: {NS: 52, EW: 0}
  hanging: 0
