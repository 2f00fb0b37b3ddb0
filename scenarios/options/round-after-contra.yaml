title: A suit's pot is 16, times 4
rules: arena
contract: hearts by S recontra
totals:
  cards: {NS: 100}
expect:
  points: {NS: 64, EW: 0}
---
title: 162 times 4 is 65
rules: {round_after_contra: true}
contract: hearts by S recontra
totals:
  cards: {NS: 100}
expect:
  points: {NS: 65, EW: 0}
---
title: The pot of all trumps is 26, times 4
rules: arena
contract: all-trumps by S recontra
totals:
  cards: {NS: 200}
expect:
  points: {NS: 104, EW: 0}
---
title: 258 times 4 is 103
rules: {round_after_contra: true}
contract: all-trumps by S recontra
totals:
  cards: {NS: 200}
expect:
  points: {NS: 103, EW: 0}
