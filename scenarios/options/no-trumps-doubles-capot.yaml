title: A capot is 90 in no trumps
rules: arena
contract: no-trumps by S
totals:
  capot: NS
expect:
  points: {NS: 35, EW: 0}
---
title: A capot is 180 in no trumps
rules: {no_trumps_doubles_capot: true}
contract: no-trumps by S
totals:
  capot: NS
expect:
  points: {NS: 44, EW: 0}
