# The cards go 100 : 62, and South has a tierce. 120 + 62 = 182 rounds to 18, and 18 x 2 = 36.
title: Contra doubles a tierce with the rest of the pot
hands:
  S: AC 7D 8H TH JH 7S 8S 9S
  E: 8C 9C JC JD AD 9H QH KS
  N: 7C QC KC 9D TD KD JS QS
  W: TC 8D QD 7H KH AH TS AS
contract: hearts by S contra
tricks:
  - 7S KS JS TS
  - AS 8S QH QS
  - 9H KC 7H JH
  - AC JC QC TC
  - 9S 9C KD AH
  - QD 7D AD 9D
  - JD TD 8D 8H
  - TH 8C 7C KH
expect:
  outcome: made
  declarations: {NS: 20, EW: 0}
  raw: {NS: 120, EW: 62}
  points: {NS: 36, EW: 0}
  hanging: 0
