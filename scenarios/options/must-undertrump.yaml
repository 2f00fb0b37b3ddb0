title: North can't overruff, and may discard
rules: arena
sketch: true
hands: {N: 7H 7D}
contract: hearts by S
tricks:
  - AC JH 7D
expect:
  events: [{event: card_played, seat: N, card: 7D}]
---
title: North must play the lower trump
rules: {must_undertrump: true}
sketch: true
hands: {N: 7H 7D}
contract: hearts by S
tricks:
  - AC JH 7D
expect:
  illegal: {move: 7D, reason: must_undertrump}
