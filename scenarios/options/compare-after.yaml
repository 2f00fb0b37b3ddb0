# South announces 7-8-9 of spades. The option moves the comparison, and not its result.
title: The comparison follows the first trick
rules: {profile: arena, compare_after: first_trick}
hands:
  S: QC 9D TD AD JH 7S 8S 9S
  E: TC 7D QD 9H TH KH AH AS
  N: 9C KC AC 8D KD QH TS KS
  W: 7C 8C JC JD 7H 8H JS QS
contract: hearts by S
tricks:
  - 9D QD KD JD
  - KS QS 7S AS
  - TC AC 7C QC
  - KC 8C 8S 9H
  - AH QH 8H JH
  - 9S TH TS JS
  - KH 8D 7H TD
  - 7D 9C JC AD
expect:
  declarations: {NS: 20, EW: 0}
  events:
    - {event: trick_won, trick: 1}
    - {event: declarations_compared, trick: 1}
    - {event: card_played, trick: 2}
  never:
    - {event: declarations_compared, trick: 8}
---
title: The comparison follows the last trick
rules: {profile: arena, compare_after: last_trick}
hands:
  S: QC 9D TD AD JH 7S 8S 9S
  E: TC 7D QD 9H TH KH AH AS
  N: 9C KC AC 8D KD QH TS KS
  W: 7C 8C JC JD 7H 8H JS QS
contract: hearts by S
tricks:
  - 9D QD KD JD
  - KS QS 7S AS
  - TC AC 7C QC
  - KC 8C 8S 9H
  - AH QH 8H JH
  - 9S TH TS JS
  - KH 8D 7H TD
  - 7D 9C JC AD
expect:
  declarations: {NS: 20, EW: 0}
  events:
    - {event: trick_won, trick: 8}
    - {event: declarations_compared, trick: 8}
    - {event: deal_scored}
  never:
    - {event: declarations_compared, trick: 1}
