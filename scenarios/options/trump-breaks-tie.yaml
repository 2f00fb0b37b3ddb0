# South has 9-10-J of spades, East 9-10-J of hearts, and spades are trumps.
title: The trump tierce wins
rules: {profile: arena, trump_breaks_tie: true}
hands:
  S: 9C TC AD 7H 7S 9S TS JS
  E: 8C 9D TD KD 9H TH JH KH
  N: 7C JC QC 8D QH 8S QS AS
  W: KC AC 7D JD QD 8H AH KS
contract: spades by S
tricks:
  - 9S KH QS KS
expect:
  declarations: {NS: 20, EW: 0}
  events:
    - {event: declarations_compared, decided_by: [trump]}
---
title: The tierces cancel out
rules: {profile: arena, trump_breaks_tie: false}
hands:
  S: 9C TC AD 7H 7S 9S TS JS
  E: 8C 9D TD KD 9H TH JH KH
  N: 7C JC QC 8D QH 8S QS AS
  W: KC AC 7D JD QD 8H AH KS
contract: spades by S
tricks:
  - 9S KH QS KS
expect:
  declarations: {NS: 0, EW: 0}
  events:
    - {event: declarations_compared, decided_by: [tie]}
