title: Hearts may be named over a contra
rules: arena
sketch: true
bids: clubs contra hearts
expect:
  events: [{event: bid_made, seat: N, bid: hearts}]
---
title: A contra closes the bidding
rules: {overcall_contra: false}
sketch: true
bids: clubs contra hearts
expect:
  illegal: {move: hearts, reason: bidding_closed}
