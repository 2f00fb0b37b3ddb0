# A capot under contra is 162 + 90 = 252. (16 + 9) x 2 = 50, or 16 x 2 + 9 = 41.
title: Contra doubles the capot's 90
rules: {profile: arena, contra_multiplies_capot: true}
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
title: The capot's 90 goes into the pot once
rules: {profile: arena, contra_multiplies_capot: false}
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
  points: {NS: 41, EW: 0}
---
# 16 x 4 + 9
title: The defenders' capot goes in once under recontra
rules: {contra_multiplies_capot: false}
contract: hearts by S recontra
totals: {capot: EW}
expect:
  points: {NS: 0, EW: 73}
---
# 162 x 4 + 90 = 738
title: The pot is multiplied, and then rounded with the capot
rules: {contra_multiplies_capot: false, round_after_contra: true}
contract: hearts by S recontra
totals: {capot: NS}
expect:
  points: {NS: 74, EW: 0}
---
# 26 x 2 + 18
title: A capot of 180 goes in once
rules: {contra_multiplies_capot: false, no_trumps_doubles_capot: true}
contract: no-trumps by S contra
totals: {capot: NS}
expect:
  points: {NS: 70, EW: 0}
---
# (16 + 2) x 2 + 9
title: A tierce is still doubled
rules: {contra_multiplies_capot: false}
contract: hearts by S contra
totals: {capot: NS, declarations: {EW: 20}}
expect:
  points: {NS: 45, EW: 0}
---
# 16 x 2 + 2 + 9
title: The tierce and the capot both go in once
rules: {contra_multiplies_capot: false, contra_multiplies_declarations: false}
contract: hearts by S contra
totals: {capot: NS, declarations: {EW: 20}}
expect:
  points: {NS: 43, EW: 0}
---
# 16 + 2 + 9
title: A capot that cancels the contra leaves nothing to multiply
rules: {contra_multiplies_capot: false, capot_cancels_contra: true}
contract: hearts by S contra
totals: {capot: NS, declarations: {EW: 20}}
expect:
  points: {NS: 27, EW: 0}
---
# Each team writes its own: 252 and 20.
title: Nor does one that cancels it wholly
rules: {contra_multiplies_capot: false, capot_cancels_contra: wholly}
contract: hearts by S contra
totals: {capot: NS, declarations: {EW: 20}}
expect:
  points: {NS: 25, EW: 2}
