# A capot under contra: 162 + 90 = 252, a pot of 25 before it is multiplied.
title: Contra doubles a capot
rules: {profile: arena, capot_cancels_contra: false}
hands:
  S: TC AC AD 7H 9H JH KH AH
  E: JC QC 7D 8D KD QH 9S QS
  N: 7C TD JD TH 7S TS JS KS
  W: 8C 9C KC 9D QD 8H 8S AS
contract: hearts by S contra
tricks:
  - AH QH TH 8H
  - KH QC JD 8S
  - 9H 7D TS AS
  - AC JC 7C 9C
  - 7H 8D JS QD
  - TC KD TD KC
  - JH 9S KS 8C
  - AD QS 7S 9D
expect:
  raw: {NS: 252, EW: 0}
  points: {NS: 50, EW: 0}
---
title: A capot cancels the contra
rules: {profile: arena, capot_cancels_contra: true}
hands:
  S: TC AC AD 7H 9H JH KH AH
  E: JC QC 7D 8D KD QH 9S QS
  N: 7C TD JD TH 7S TS JS KS
  W: 8C 9C KC 9D QD 8H 8S AS
contract: hearts by S contra
tricks:
  - AH QH TH 8H
  - KH QC JD 8S
  - 9H 7D TS AS
  - AC JC 7C 9C
  - 7H 8D JS QD
  - TC KD TD KC
  - JH 9S KS 8C
  - AD QS 7S 9D
expect:
  raw: {NS: 252, EW: 0}
  points: {NS: 25, EW: 0}
---
title: The capot's winners write the doubled pot, with the others' tierce
rules: arena
contract: hearts by S contra
totals:
  capot: NS
  declarations: {EW: 20}
expect:
  points: {NS: 54, EW: 0}
---
title: They write that pot once
rules: {capot_cancels_contra: true}
contract: hearts by S contra
totals:
  capot: NS
  declarations: {EW: 20}
expect:
  points: {NS: 27, EW: 0}
---
title: The team with no trick writes its tierce
rules: {capot_cancels_contra: wholly}
contract: hearts by S contra
totals:
  capot: NS
  declarations: {EW: 20}
expect:
  points: {NS: 25, EW: 2}
