# The defenders write nothing. 162 rounds to 16, and 16 x 2 = 32.
title: Made under contra gives the declarers the pot
hands:
  S: TC JC QD KD 7H 7S 9S KS
  E: 7C QC KC 7D 9D TH 8S QS
  N: AC TD JD AD 8H JH QH JS
  W: 8C 9C 8D 9H KH AH TS AS
contract: hearts by S contra
tricks:
  - KS 8S JS TS
  - AS 7S QS QH
  - 8H 9H 7H TH
  - AH JC 7D JH
  - AD 8D KD 9D
  - AC 8C TC KC
  - TD KH QD QC
  - 9C 9S 7C JD
expect:
  outcome: made
  raw: {NS: 90, EW: 72}
  points: {NS: 32, EW: 0}
  hanging: 0
