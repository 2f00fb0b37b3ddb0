# EW lead with more than 151, but a capot by either team keeps the match going.
title: The trailing team's capot also means one more deal
score: {NS: 60, EW: 160}
hands:
  S: TC AC AD 7H 9H JH KH AH
  E: 9C JC 9D QD KD TH 8S QS
  N: 7C 8C TD 8H QH TS JS KS
  W: QC KC 7D 8D JD 7S 9S AS
contract: hearts by S
tricks:
  - JH TH QH QC
  - AH 8S 8H 7S
  - AC JC 8C KC
  - TC 9C 7C JD
  - 7H 9D KS 7D
  - AD QD TD 8D
  - 9H KD JS AS
  - KH QS TS 9S
expect:
  raw: {NS: 252, EW: 0}
  score: {NS: 85, EW: 160}
  winner: none
