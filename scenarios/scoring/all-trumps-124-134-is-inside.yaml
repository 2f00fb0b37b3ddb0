# 124 + 134 = 258, a pot of 26 for the defenders.
title: Inside in all trumps costs 26
hands:
  S: TC 8D JD QD AD TH TS KS
  E: 7C KC 7H 9H KH 8S JS QS
  N: 8C AC 9D 8H JH QH 7S AS
  W: 9C JC QC 7D TD KD AH 9S
contract: all-trumps by S
tricks:
  - TH 9H JH AH
  - 7S 9S KS JS
  - KH QH 9C TC
  - KC AC JC QD
  - 7D JD 8S 9D
  - AD QS AS TD
  - 8D 7C 8C KD
  - QC TS 7H 8H
expect:
  outcome: inside
  raw: {NS: 124, EW: 134}
  points: {NS: 0, EW: 26}
  hanging: 0
