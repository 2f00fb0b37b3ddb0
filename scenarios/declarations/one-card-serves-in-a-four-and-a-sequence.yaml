# South holds four jacks and J-Q-K of hearts: 200 + 20 = 220.
title: One card serves in a four and a sequence
hands:
  S: JC JD AD 9H JH QH KH JS
  E: 8C QC 9D TD 7H 7S 9S KS
  N: 9C QD 8H TH 8S TS QS AS
  W: 7C TC KC AC 7D 8D KD AH
contract: spades by S
tricks:
  - JH 7H 8H AH
expect:
  declarations: {NS: 220, EW: 0}
