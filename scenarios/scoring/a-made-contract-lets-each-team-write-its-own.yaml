# The declarers have more. 104 : 58 is written 10 : 6.
title: A made contract lets each team write its own
hands:
  S: KC AC 8D JD KH AH JS AS
  E: 8C TC 9D 8H QH 7S QS KS
  N: 9C QC QD KD 7H 9H TH TS
  W: 7C JC 7D TD AD JH 8S 9S
contract: hearts by S
tricks:
  - KC 8C QC 7C
  - AC TC 9C JC
  - JD 9D KD 7D
  - TS 9S AS 7S
  - 8D QH QD AD
  - KS 9H 8S JS
  - TH JH AH 8H
  - TD KH QS 7H
expect:
  outcome: made
  raw: {NS: 104, EW: 58}
  points: {NS: 10, EW: 6}
  hanging: 0
