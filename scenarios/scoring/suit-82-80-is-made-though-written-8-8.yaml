# 82 : 80 is written 8 : 8, yet the contract is made and nothing hangs.
title: Raw totals decide the outcome
hands:
  S: JC AC 7D JD 8H TH TS KS
  E: 7C 8C KC TD JH KH 8S 9S
  N: TC 8D QD 9H QH AH 7S JS
  W: 9C QC 9D KD AD 7H QS AS
contract: hearts by S
tricks:
  - 7D TD QD AD
  - QC JC KC TC
  - 8D KD JD 8S
  - QS TS 9S 7S
  - 8H KH AH 7H
  - JS AS KS 7C
  - 9D TH JH QH
  - 8C 9H 9C AC
expect:
  outcome: made
  raw: {NS: 82, EW: 80}
  points: {NS: 8, EW: 8}
  hanging: 0
