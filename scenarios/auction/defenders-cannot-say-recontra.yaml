# Only the bidder or the bidder's partner may answer a contra.
title: Defenders cannot say recontra
hands:
  S: 9C QD 7H 8H JH KH 7S QS
  E: TC QC KC TD 9H QH JS AS
  N: 7C JC AC 8D AD TH TS KS
  W: 8C 7D 9D JD KD AH 8S 9S
bids: hearts contra pass recontra
expect:
  illegal: {move: recontra, reason: cannot_recontra}
