# The cards go 100 : 62 under contra, and South has a quarte. (16 + 5) x 2 = 42, or 16 x 2 + 5 = 37.
title: Contra doubles the quarte
rules: {profile: arena, contra_multiplies_declarations: true}
hands:
  S: 7D KD 7H 9S TS JS QS AS
  E: TC JC KC TD JD KH 7S KS
  N: 8C 9C QC QD 8H 9H JH AH
  W: 7C AC 8D 9D AD TH QH 8S
contract: hearts by S contra
tricks:
  - 7D TD QD AD
  - TH 7H KH 9H
  - 8C AC AS JC
  - QH QS TC JH
  - AH 8D JS KS
  - 8H 7C KD JD
  - 9C 9D TS KC
  - 7S QC 8S 9S
expect:
  declarations: {NS: 50, EW: 0}
  raw: {NS: 150, EW: 62}
  points: {NS: 42, EW: 0}
---
title: The quarte goes into the pot once
rules: {profile: arena, contra_multiplies_declarations: false}
hands:
  S: 7D KD 7H 9S TS JS QS AS
  E: TC JC KC TD JD KH 7S KS
  N: 8C 9C QC QD 8H 9H JH AH
  W: 7C AC 8D 9D AD TH QH 8S
contract: hearts by S contra
tricks:
  - 7D TD QD AD
  - TH 7H KH 9H
  - 8C AC AS JC
  - QH QS TC JH
  - AH 8D JS KS
  - 8H 7C KD JD
  - 9C 9D TS KC
  - 7S QC 8S 9S
expect:
  declarations: {NS: 50, EW: 0}
  raw: {NS: 150, EW: 62}
  points: {NS: 37, EW: 0}
