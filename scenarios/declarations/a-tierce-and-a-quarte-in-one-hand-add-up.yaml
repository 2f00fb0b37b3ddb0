# South holds 7-8-9 of hearts and 9-10-J-Q of clubs: 20 + 50 = 70.
title: A tierce and a quarte in one hand add up
hands:
  S: 9C TC JC QC KD 7H 8H 9H
  E: AC 9D JD KH AH 7S 8S AS
  N: 8C KC 7D TD AD JH JS QS
  W: 7C 8D QD TH QH 9S TS KS
contract: spades by S
tricks:
  - JC AC KC 7C
expect:
  declarations: {NS: 70, EW: 0}
