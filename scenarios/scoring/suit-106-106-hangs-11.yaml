# South's quarte makes 56 + 50 = 106 against 106. The defenders write 10, and 11 hang.
title: At 106 each, the hanging share rounds up
hands:
  S: 7C TC AD 9S TS JS QS AS
  E: QC 7D 8D 9H KH AH 8S KS
  N: 8C 9C 9D JD KD 7H 8H JH
  W: JC KC AC TD QD TH QH 7S
contract: hearts by S
tricks:
  - QS 8S JH 7S
  - 8H QH 7C 9H
  - AH 7H TH JS
  - QC 8C KC TC
  - AD 7D JD QD
  - 9S KS 9D AC
  - 8D KD TD TS
  - JC AS KH 9C
expect:
  outcome: hanging
  declarations: {NS: 50, EW: 0}
  raw: {NS: 106, EW: 106}
  points: {NS: 0, EW: 10}
  hanging: 11
