format: 1
title: Every kind of event
rules: {profile: classic, capot_cancels_contra: true}
score: {NS: 124, EW: 47}
dealer: N
hands:
  S: 8S TS 8C JC QC KC QS JS
  E: 7D TC QH 7H AC 8D JD JH
  N: 7S KD 9S AH TD 8H KH QD
  W: KS 9D 7C 9H 9C AS AD TH
bids: no-trumps contra all-trumps pass pass pass
tricks:
  - AD KC(tierce+quarte) JD QD(tierce+tierce)
  - QH KH 9H(silent) 8S
  - AS JS 7D 7S
  - TS AC(quarte) 9S KS
  - AH TH QC JH
  - 7H 8H 7C(quinte) QS
  - KD 9D(belot) 8C 8D
  - 9C JC TC TD
expect:
  outcome: inside
  declarations: {NS: 20, EW: 0}
  belots: {NS: 20, EW: 0}
  raw: {NS: 177, EW: 121}
  points: {NS: 30, EW: 0}
  hanging: 0
  score: {NS: 154, EW: 47}
  winner: NS
---
title: A sketch keeps its hands
sketch: true
seed: 3
contract: купа by Юг
tricks:
  - A♣ 7♣ 8♥ Д♥
---
title: South must ruff
dealer: S
hands:
  S: KS QS JS 7S AC 7C 9C AH
  E: AD TD 8D 8S 8C JC 7H KH
  N: KD 9D 7D AS TC KC QH JH
  W: QD JD 9S TS QC 8H 9H TH
bids: pass pass pass spades pass pass pass
tricks:
  - AD 7D JD 7C
expect:
  illegal: {move: 7C, reason: must_trump}
