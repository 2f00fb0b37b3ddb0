# East holds a club, so may not ruff one.
title: A player must follow suit
hands:
  S: AC 7D 9D QD JH KH 7S AS
  E: 7C TC TD AD 8H 9H 8S JS
  N: 9C QC KC JD TH QH AH QS
  W: 8C JC 8D KD 7H 9S TS KS
contract: hearts by S
tricks:
  - AC 8H
expect:
  illegal: {move: 8H, reason: must_follow}
