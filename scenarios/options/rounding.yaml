title: The lower of two totals that end in 6 rounds up
rules: arena
contract: hearts by S
totals:
  cards: {NS: 86}
expect:
  points: {NS: 8, EW: 8}
---
title: The higher one rounds up
rules: {rounding: higher_up}
contract: hearts by S
totals:
  cards: {NS: 86}
expect:
  points: {NS: 9, EW: 7}
---
title: In a tie the hanging one still rounds up
rules: {rounding: higher_up}
contract: hearts by S
totals:
  cards: {NS: 56}
  declarations: {NS: 50}
expect:
  points: {NS: 0, EW: 10}
  hanging: 11
---
title: 85 rounds down in a suit
rules: arena
contract: hearts by S
totals:
  cards: {NS: 85}
expect:
  points: {NS: 8, EW: 8}
---
title: 85 goes to the nearest ten, upwards
rules: {rounding: nearest}
contract: hearts by S
totals:
  cards: {NS: 85}
expect:
  points: {NS: 9, EW: 8}
