# In a suit contract 106 rounds down to 10, and 56 up to 6.
title: When both totals end in 6, the lower rounds up
hands:
  S: 9C TC QC AC 7D 8D 9H JH
  E: 7C JC KC 9D AD 7H TS JS
  N: 8C JD KD 8H TH KH 8S QS
  W: TD QD QH AH 7S 9S KS AS
contract: hearts by S
tricks:
  - AC KC 8C AH
  - 9S JH TS 8S
  - 7D 9D JD TD
  - AS 9H JS QS
  - 8D AD KD QD
  - 7C KH QH QC
  - 8H KS 9C 7H
  - TH 7S TC JC
expect:
  outcome: made
  raw: {NS: 106, EW: 56}
  points: {NS: 10, EW: 6}
  hanging: 0
