title: The first card ruffs, and the second is led and announces the belot
house_rules: [BelotWithSecondCard]
sketch: true
contract: hearts by S
tricks: [AD KH 7D 8D, QH]
expect:
  belots: {NS: 0, EW: 20}
  events: [card_played card=QH, belot_announced seat=E trick=2]
  counts: [belot_announced times=1, belot_lost times=0]
---
title: The first card follows suit, and the second ruffs and loses the belot
house_rules: [BelotWithSecondCard]
sketch: true
contract: hearts by S
tricks: [JH KH 7H 8H, AD QH]
expect:
  events: [belot_lost seat=E trick=2 reason=ruffed]
  never: [belot_announced]
---
title: Silence counts only with the second card
house_rules: [BelotWithSecondCard]
sketch: true
contract: hearts by S
tricks: [JH KH(silent) 7H 8H, 9H QH]
expect:
  belots: {NS: 0, EW: 20}
