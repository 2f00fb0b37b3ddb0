title: The auction goes on after a recontra
rules: arena
sketch: true
bids: clubs contra recontra
expect:
  never: [{event: contract_set}]
---
title: No passes follow a recontra
rules: {recontra_ends_auction: true}
sketch: true
bids: clubs contra recontra
expect:
  events: [{event: contract_set, contract: clubs, declarer: S, multiplier: 4}]
