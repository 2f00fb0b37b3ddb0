title: 140 and a capot plays on
rules: arena
score: {NS: 140}
contract: hearts by S
totals:
  capot: NS
expect:
  score: {NS: 165}
  winner: none
---
title: 140 and a capot wins
rules: {capot_can_end_match: true}
score: {NS: 140}
contract: hearts by S
totals:
  capot: NS
expect:
  winner: NS
