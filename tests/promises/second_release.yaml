title: Totals, under an option of the second release
rules: {profile: classic, rounding: nearest}
players: {S: Митко, E: Ели}
contract: hearts by Митко
totals: {cards: {NS: 85}, belots: {NS: 20}}
expect: {points: {NS: 11, EW: 8}}
---
title: A passed deal with the calls that were offered
meta: {id: 7}
bids: pass pass pass pass
expect:
  outcome: passed
  legal: [pass clubs diamonds hearts spades NT AT, null, null, null]
---
title: A deal from memory
partial: true
contract: hearts by S
hands: {S: JH QH KH AS TS QD QC 7C}
declared: {S: терца до поп, E: tierce}
tricks: ["E:AC ? ? KH"]
expect: {declarations: {NS: 20, EW: 0}}
