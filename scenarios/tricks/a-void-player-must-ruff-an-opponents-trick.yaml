# East has no club and holds a trump, and South is winning.
title: A void player must ruff an opponent's trick
hands:
  S: 9C QC AC 9D AD JH KH QS
  E: 7D 8D QD KD 8H AH TS JS
  N: 8C TC KC 9H TH QH 8S KS
  W: 7C JC TD JD 7H 7S 9S AS
contract: hearts by S
tricks:
  - AC 7D
expect:
  illegal: {move: 7D, reason: must_trump}
