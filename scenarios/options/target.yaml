# NS go from 95 to 105, which wins a match to 101 but not one to 151.
title: 105 does not win a match to 151
rules: {profile: arena, target: 151}
score: {NS: 95, EW: 60}
hands:
  S: 8C 7D KD 7H JH QH 8S 9S
  E: JC QC 9D TD AD TS JS KS
  N: KC 8D JD 8H TH AH QS AS
  W: 7C 9C TC AC QD 9H KH 7S
contract: hearts by S
tricks:
  - 8S KS QS 7S
  - TS AS KH 9S
  - 9C 8C QC KC
  - TH 9H JH JC
  - KD AD JD QD
  - JS AH TC 7H
  - 8H AC QH TD
  - 7D 9D 8D 7C
expect:
  raw: {NS: 100, EW: 62}
  score: {NS: 105, EW: 66}
  winner: none
---
title: 105 wins a match to 101
rules: {profile: arena, target: 101}
score: {NS: 95, EW: 60}
hands:
  S: 8C 7D KD 7H JH QH 8S 9S
  E: JC QC 9D TD AD TS JS KS
  N: KC 8D JD 8H TH AH QS AS
  W: 7C 9C TC AC QD 9H KH 7S
contract: hearts by S
tricks:
  - 8S KS QS 7S
  - TS AS KH 9S
  - 9C 8C QC KC
  - TH 9H JH JC
  - KD AD JD QD
  - JS AH TC 7H
  - 8H AC QH TD
  - 7D 9D 8D 7C
expect:
  raw: {NS: 100, EW: 62}
  score: {NS: 105, EW: 66}
  winner: NS
