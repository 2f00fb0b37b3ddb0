# The declarers lose the cards 72 : 90, but South's belot makes it 92 : 90.
title: A belot can save the contract
hands:
  S: TC KC TD JD AD QH KH AS
  E: 8C JC KD 7H TH JH 9S QS
  N: 9C QC 9D QD AH 8S TS KS
  W: 7C AC 7D 8D 8H 9H 7S JS
contract: hearts by S
tricks:
  - TD KD QD 7D
  - KC 8C 9C AC
  - 7S AS QS 8S
  - KH TH AH 9H
  - 8D AD 7H 9D
  - 9S KS JS QH
  - JD JH QC 8H
  - JC TS 7C TC
expect:
  outcome: made
  belots: {NS: 20, EW: 0}
  raw: {NS: 92, EW: 90}
  points: {NS: 9, EW: 9}
  hanging: 0
