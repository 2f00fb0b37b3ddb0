# Only an opponent of the bidder may say contra.
title: No contra on partner's bid
hands:
  S: TC QC KD TH QH AH TS KS
  E: 8C 9C 7D 8D 8H 9H 8S AS
  N: JC KC AC JD QD AD 9S QS
  W: 7C 9D TD 7H JH KH 7S JS
bids: hearts pass contra
expect:
  illegal: {move: contra, reason: cannot_contra}
