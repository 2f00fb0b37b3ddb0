# 97 rounds up to 10, and 65 down to 6.
title: A suit contract rounds up from 7
hands:
  S: 8C AC QD AD QH 8S QS AS
  E: 9C JC 9D 7H AH 9S TS KS
  N: QC 8D TD JD KD 8H 9H KH
  W: 7C TC KC 7D TH JH 7S JS
contract: hearts by S
tricks:
  - AD 9D TD 7D
  - QS KS KH JS
  - KD JH QD 9C
  - 7S AS 9S QC
  - 8S TS 9H 7C
  - 8D TH AC JC
  - KC 8C AH 8H
  - 7H JD TC QH
expect:
  outcome: made
  raw: {NS: 97, EW: 65}
  points: {NS: 10, EW: 6}
  hanging: 0
