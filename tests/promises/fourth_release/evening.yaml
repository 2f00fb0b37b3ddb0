format: 1
title: 'Match 1: NS We, EW They'
rules: arena
deals:
- contract: hearts by NS
  totals:
    cards: {NS: 81}
- written: {NS: 8, EW: 16}
- written: {EW: 13, hanging: 13}
expect:
  score: {NS: 8, EW: 37}
---
format: 1
title: 'Match 1: NS We, EW They'
meta:
  penalties_before:
  - {NS: -20, EW: 0}
rules: arena
score: {NS: -12, EW: 37}
hanging: 13
deals:
- written: {NS: 23, EW: 6}
expect:
  score: {NS: 11, EW: 43}
