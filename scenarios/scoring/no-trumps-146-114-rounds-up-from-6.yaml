# Cards and last ten are 73 : 57, doubled to 146 : 114, and written 15 : 11.
title: No trumps doubles the cards and rounds up from 6
hands:
  S: JC AC AD JH 7S TS KS AS
  E: 8C KC 7D 9D KD 8H QH AH
  N: 7C QC 8D TD JD 8S JS QS
  W: 9C TC QD 7H 9H TH KH 9S
contract: no-trumps by S
tricks:
  - TS QH 8S 9S
  - KS 9D JS QD
  - 7S KD QS 7H
  - JD 9H AD 7D
  - JC KC 7C TC
  - TH JH 8H 8D
  - KH AS AH QC
  - 8C TD 9C AC
expect:
  outcome: made
  raw: {NS: 146, EW: 114}
  points: {NS: 15, EW: 11}
  hanging: 0
