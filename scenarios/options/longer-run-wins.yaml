# South has six clubs to the queen, East five diamonds to the ace.
title: The quinte with the higher top card wins
rules: {profile: arena, longer_run_wins: false}
hands:
  S: 7C 8C 9C TC JC QC AC 8D
  E: TD JD QD KD AD KH 8S KS
  N: KC 7D 8H JH QH 7S JS QS
  W: 9D 7H 9H TH AH 9S TS AS
contract: hearts by S
tricks:
  - TC KH KC TS
expect:
  declarations: {NS: 0, EW: 100}
  events:
    - {event: declarations_compared, decided_by: [top_card]}
---
title: The longer quinte wins
rules: {profile: arena, longer_run_wins: true}
hands:
  S: 7C 8C 9C TC JC QC AC 8D
  E: TD JD QD KD AD KH 8S KS
  N: KC 7D 8H JH QH 7S JS QS
  W: 9D 7H 9H TH AH 9S TS AS
contract: hearts by S
tricks:
  - TC KH KC TS
expect:
  declarations: {NS: 100, EW: 0}
  events:
    - {event: declarations_compared, decided_by: [length]}
