# South has four queens, East 7-8-9 of clubs. In separate contests they never meet.
title: In one contest the four shuts out the tierce
rules: {profile: arena, comparison: joint}
hands:
  S: TC QC 9D QD AD 8H QH QS
  E: 7C 8C 9C 7D JD 9H AH 9S
  N: KC AC 7H TH 7S 8S TS KS
  W: JC 8D TD KD JH KH JS AS
contract: hearts by S
tricks:
  - 9D 7D 8S 8D
expect:
  declarations: {NS: 100, EW: 0}
  events:
    - {event: declarations_compared, decided_by: [four]}
---
title: In two contests both score
rules: {profile: arena, comparison: separate}
hands:
  S: TC QC 9D QD AD 8H QH QS
  E: 7C 8C 9C 7D JD 9H AH 9S
  N: KC AC 7H TH 7S 8S TS KS
  W: JC 8D TD KD JH KH JS AS
contract: hearts by S
tricks:
  - 9D 7D 8S 8D
expect:
  declarations: {NS: 100, EW: 20}
  events:
    - {event: declarations_compared, decided_by: [unopposed, unopposed]}
---
title: Four nines beat four kings
rules: arena
sketch: true
hands: {S: KC KD KH KS, E: 9C 9D 9H 9S}
contract: hearts by S
tricks:
  - KC 9C 7C 8C
expect:
  declarations: {NS: 0, EW: 150}
---
title: Every four counts
rules: {comparison: runs_only}
sketch: true
hands: {S: KC KD KH KS, E: 9C 9D 9H 9S}
contract: hearts by S
tricks:
  - KC 9C 7C 8C
expect:
  declarations: {NS: 100, EW: 150}
