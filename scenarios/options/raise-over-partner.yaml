title: North must beat partner's nine
rules: arena
sketch: true
hands: {N: JH 7H}
contract: hearts by S
tricks:
  - 9H 8H 7H
expect:
  illegal: {move: 7H, reason: must_raise}
---
title: North may keep the jack
rules: {raise_over_partner: false}
sketch: true
hands: {N: JH 7H}
contract: hearts by S
tricks:
  - 9H 8H 7H
expect:
  events: [{event: card_played, seat: N, card: 7H}]
