# 140 + 10 = 150, one short of the target.
title: A score of 150 is not enough
score: {NS: 140, EW: 100}
hands:
  S: 8C TC JC AD 8H TH JH 9S
  E: KC 8D TD 7H 9H QH QS KS
  N: 9C AC 7D 9D JD 7S 8S TS
  W: 7C QC QD KD KH AH JS AS
contract: hearts by S
tricks:
  - TH 9H 7D AH
  - QS TS AS 9S
  - QC JC KC AC
  - 9D QD AD 8D
  - JH 7H 7S KH
  - 8C QH 9C 7C
  - KS 8S JS 8H
  - TC TD JD KD
expect:
  raw: {NS: 100, EW: 62}
  score: {NS: 150, EW: 106}
  winner: none
