# South's quarte makes 104 + 50 = 154 against 154. The defenders write 15, and 16 hang.
title: At 154 each, the hanging share rounds up
hands:
  S: 7C TD 7S 9S TS JS QS AS
  E: JC QC 8D 9D 9H JH KH 8S
  N: 9C KC AC QD 8H TH QH AH
  W: 8C TC 7D JD KD AD 7H KS
contract: all-trumps by S
tricks:
  - 7C QC AC 8C
  - AH 7H TD 9H
  - JC KC TC QS
  - KH TH JD 9S
  - QD KD TS 9D
  - JH 8H AD JS
  - 8S 9C KS AS
  - 7S 8D QH 7D
expect:
  outcome: hanging
  declarations: {NS: 50, EW: 0}
  raw: {NS: 154, EW: 154}
  points: {NS: 0, EW: 15}
  hanging: 16
