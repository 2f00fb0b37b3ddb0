# The declarers have less. 70 + 92 = 162, a pot of 16.
title: Inside gives the defenders the pot
hands:
  S: JC 8D 9D QD TH QH JS QS
  E: 7C 8C AC 7D TD JD AH AS
  N: 9C AD 7H 8H KH 8S TS KS
  W: TC QC KC KD 9H JH 7S 9S
contract: hearts by S
tricks:
  - JS AS TS 7S
  - TD AD KD 8D
  - 7H JH QH AH
  - 9H TH AC 8H
  - 9S QS JD 8S
  - QD 7D 9C QC
  - JC 8C KH TC
  - KS KC 9D 7C
expect:
  outcome: inside
  raw: {NS: 70, EW: 92}
  points: {NS: 0, EW: 16}
  hanging: 0
