# A recontra answers a contra.
title: No recontra without a contra
hands:
  S: 9C TC JD QD 7H 8H JS QS
  E: 7C QC AC 7D KD TH KH 7S
  N: 8D 9D JH QH AH 8S 9S KS
  W: 8C JC KC TD AD 9H TS AS
bids: hearts pass recontra
expect:
  illegal: {move: recontra, reason: cannot_recontra}
