# 162 rounds to 16, and 16 x 4 = 64.
title: Recontra multiplies the pot by four
hands:
  S: 9C TC 9D JD TH JH TS JS
  E: 7C QC AC 7D TD 9H QS KS
  N: JC KC KD AD 7H 8H KH 9S
  W: 8C 8D QD QH AH 7S 8S AS
contract: hearts by S recontra
tricks:
  - 9D TD KD 8D
  - AC KC 8C 9C
  - KS 9S AS JS
  - QH JH 9H 7H
  - TC QC JC AH
  - 8S TS QS KH
  - AD QD JD 7D
  - 8H 7S TH 7C
expect:
  outcome: made
  raw: {NS: 90, EW: 72}
  points: {NS: 64, EW: 0}
  hanging: 0
