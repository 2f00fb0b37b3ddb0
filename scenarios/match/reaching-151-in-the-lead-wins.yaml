# 141 + 10 = 151 against 100 + 6 = 106.
title: Reaching 151 in the lead wins
score: {NS: 141, EW: 100}
hands:
  S: TC AC 7D 9D JD 7H 8H JS
  E: 8C 9C JC 9H TH QH AH 8S
  N: 7C QC 8D KD AD JH TS AS
  W: KC TD QD KH 7S 9S QS KS
contract: hearts by S
tricks:
  - 7H 9H JH KH
  - AD QD 7D AH
  - 9C 7C KC TC
  - 9D QH 8D TD
  - JC QC 7S AC
  - 8H TH AS QS
  - 8S TS 9S JS
  - KD KS JD 8C
expect:
  raw: {NS: 100, EW: 62}
  score: {NS: 151, EW: 106}
  winner: NS
  events:
    - {event: match_won, team: NS, score: {NS: 151, EW: 106}}
