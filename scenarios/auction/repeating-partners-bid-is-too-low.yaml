# A bid must be higher than the standing one, whoever made that.
title: Repeating partner's bid is too low
hands:
  S: 7C 7D JD KD AH 8S TS AS
  E: TC QC 9D AD 8H JH KH JS
  N: JC KC 8D TD 7H 9H QH 7S
  W: 8C 9C AC QD TH 9S QS KS
bids: hearts pass hearts
expect:
  illegal: {move: hearts, reason: bid_too_low}
