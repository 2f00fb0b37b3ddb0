# South has four jacks and J-Q-K of hearts. If the four takes the jack, Q-K is too short to count.
title: The jack serves in the four and the tierce
rules: {profile: arena, shared_cards: true}
hands:
  S: JC 7D JD QD JH QH KH JS
  E: 7C 8C QC AC 8D KD AD 9H
  N: TC 9D TD 7H TH AH 8S QS
  W: 9C KC 8H 7S 9S TS KS AS
contract: spades by S
tricks:
  - JD KD 9D 7S
expect:
  declarations: {NS: 220, EW: 0}
---
title: The four takes the jack
rules: {profile: arena, shared_cards: false}
hands:
  S: JC 7D JD QD JH QH KH JS
  E: 7C 8C QC AC 8D KD AD 9H
  N: TC 9D TD 7H TH AH 8S QS
  W: 9C KC 8H 7S 9S TS KS AS
contract: spades by S
tricks:
  - JD KD 9D 7S
expect:
  declarations: {NS: 200, EW: 0}
  never:
    - {event: declaration_announced, kind: tierce}
