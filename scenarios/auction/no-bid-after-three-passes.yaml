# Three passes after any other call end the auction.
title: No bid after three passes
hands:
  S: 7C 9C KC 8D KD 7H JH QH
  E: 8C JC QD AD 8H 9H 8S TS
  N: AC 7D 9D TD TH 7S QS AS
  W: TC QC JD KH AH 9S JS KS
bids: hearts pass pass pass spades
expect:
  illegal: {move: spades, reason: wrong_phase}
  events:
    - {event: contract_set, contract: hearts, declarer: S, multiplier: 1}
