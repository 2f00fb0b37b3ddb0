# 145 rounds up to 15, and 113 down to 11.
title: All trumps rounds up from 5
hands:
  S: 8C TC AC 7D QD 7H QH JS
  E: 7C QC JD KD AD 8H TH 9S
  N: 9C KC 9D KH AH 8S TS KS
  W: JC 8D TD 9H JH 7S QS AS
contract: all-trumps by S
tricks:
  - 7H 8H AH JH
  - 9H QH TH KH
  - TD 7D AD 9D
  - TS AS JS 9S
  - QD JD KC 8D
  - KD 8S JC 8C
  - QC 9C 7S AC
  - KS QS TC 7C
expect:
  outcome: made
  raw: {NS: 145, EW: 113}
  points: {NS: 15, EW: 11}
  hanging: 0
