# The declarers win the cards 100 : 62, but East's quarte makes it 100 : 112. The pot of 212 is 21.
title: A defender's quarte puts the declarers inside
hands:
  S: 9C QC AC KD AD TH KH KS
  E: KC 9D QH 9S TS JS QS AS
  N: 8C JC 7D 8D TD 7H JH 7S
  W: 7C TC JD QD 8H 9H AH 8S
contract: hearts by S
tricks:
  - AC KC JC TC
  - AD 9D 7D JD
  - TH QH JH AH
  - 8D QD KD JS
  - KH AS 7H 9H
  - 8S KS QS 7S
  - 9C 9S 8C 7C
  - QC TS TD 8H
expect:
  outcome: inside
  declarations: {NS: 0, EW: 50}
  raw: {NS: 100, EW: 112}
  points: {NS: 0, EW: 21}
  hanging: 0
