title: The whole pot hangs
rules: arena
contract: hearts by S contra
totals:
  cards: {NS: 81}
expect:
  points: {NS: 0, EW: 0}
  hanging: 32
---
title: The defenders write half the pot
rules: {doubled_tie: split}
contract: hearts by S contra
totals:
  cards: {NS: 81}
expect:
  points: {NS: 0, EW: 16}
  hanging: 16
---
title: A tie cancels the contra
rules: {doubled_tie: undoubled}
contract: hearts by S contra
totals:
  cards: {NS: 81}
expect:
  points: {NS: 0, EW: 8}
  hanging: 8
