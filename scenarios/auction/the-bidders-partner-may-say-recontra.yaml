# The bidder or the partner may answer a contra, for four times the stake.
title: The bidder's partner may say recontra
hands:
  S: 8C 9C KC 7D KD 9H 8S 9S
  E: TC QC TD AD 7H JH KH JS
  N: JC AC 8D JD AH 7S TS AS
  W: 7C 9D QD 8H TH QH QS KS
bids: hearts contra recontra pass pass pass
expect:
  events:
    - {event: contract_set, contract: hearts, declarer: S, multiplier: 4}
