# At 81 : 81 nobody writes anything, and 16 x 2 = 32 hang.
title: Equal totals under contra hang the whole pot
hands:
  S: JC AC KD KH AH 9S QS KS
  E: 9C QC 8D QD AD 9H 8S TS
  N: 7C 8C 9D TD 7H QH JS AS
  W: TC KC 7D JD 8H TH JH 7S
contract: hearts by S contra
tricks:
  - KH 9H QH JH
  - KC JC QC 8C
  - 7D KD AD 9D
  - QD TD JD QS
  - AS 7S 9S TS
  - JS TH KS 8S
  - TC AC 9C 7C
  - AH 8D 7H 8H
expect:
  outcome: hanging
  raw: {NS: 81, EW: 81}
  points: {NS: 0, EW: 0}
  hanging: 32
