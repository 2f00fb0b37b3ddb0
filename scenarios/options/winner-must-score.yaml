title: The leader wins though it goes inside
rules: arena
score: {NS: 160, EW: 90}
contract: hearts by S
totals:
  cards: {NS: 60}
expect:
  points: {NS: 0, EW: 16}
  winner: NS
---
title: The leader writes nothing, and the match goes on
rules: {winner_must_score: true}
score: {NS: 160, EW: 90}
contract: hearts by S
totals:
  cards: {NS: 60}
expect:
  points: {NS: 0, EW: 16}
  winner: none
