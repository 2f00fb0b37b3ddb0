title: The second card announces the belot, even as a ruff
house_rules: [Rebelot]
sketch: true
contract: hearts by S
tricks: [JH KH(belot) 7H 8H, AD QH(belot)]
expect:
  counts: [belot_announced seat=E trick=2 times=1]
  never: [belot_lost, claim_refused]
---
title: Silence with the first card loses the belot
house_rules: [Rebelot]
sketch: true
contract: hearts by S
tricks: [JH KH(silent) 7H 8H, 9H QH(belot)]
expect:
  events: [belot_lost seat=E reason=silent]
  never: [belot_announced]
---
title: Silence with the second card loses it too
house_rules: [Rebelot]
sketch: true
contract: hearts by S
tricks: [JH KH 7H 8H, 9H QH(silent)]
expect:
  events: [belot_lost seat=E reason=silent]
  never: [belot_announced]
