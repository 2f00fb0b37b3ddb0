# A contra needs a standing bid.
title: No contra before a bid
hands:
  S: 8C TC KC QD TH 9S QS AS
  E: 9C JC QC 9D TD JH QH AH
  N: 7D 8D JD KD AD 8H JS KS
  W: 7C AC 7H 9H KH 7S 8S TS
bids: pass contra
expect:
  illegal: {move: contra, reason: cannot_contra}
