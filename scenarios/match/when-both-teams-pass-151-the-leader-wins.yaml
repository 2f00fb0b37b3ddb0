# NS make their contract, but 142 + 10 = 152 trails 149 + 6 = 155.
title: When both teams pass 151 the leader wins
score: {NS: 142, EW: 149}
hands:
  S: 8C JC 7D QD 9H KH JS KS
  E: 7C TC QC 8D 7S 9S TS AS
  N: 9C JD 7H 8H JH QH 8S QS
  W: KC AC 9D TD KD AD TH AH
contract: hearts by S
tricks:
  - 9H 7C JH AH
  - 7H TH KH TC
  - AD 7D 8D JD
  - KC JC QC 9C
  - KD QD TS QH
  - 8S TD KS 9S
  - JS AS QS 9D
  - 7S 8H AC 8C
expect:
  outcome: made
  raw: {NS: 100, EW: 62}
  score: {NS: 152, EW: 155}
  winner: EW
