# A bid must be higher than the standing one, and diamonds rank below hearts.
title: A lower bid is too low
hands:
  S: 9C QC 9H JH QH 9S TS AS
  E: 7C JC 7D TD KD 7H 8H KS
  N: TC KC QD TH KH 7S JS QS
  W: 8C AC 8D 9D JD AD AH 8S
bids: hearts diamonds
expect:
  illegal: {move: diamonds, reason: bid_too_low}
