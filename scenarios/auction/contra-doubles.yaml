# An opponent of the bidder may say contra. The bidder stays the declarer.
title: Contra doubles
hands:
  S: TC AC 8D JD QD 9H QH KS
  E: 9C JC 9D KD 8H KH AH TS
  N: 7C KC 7D TD TH JH 7S 9S
  W: 8C QC AD 7H 8S JS QS AS
bids: hearts contra pass pass pass
expect:
  events:
    - {event: contract_set, contract: hearts, declarer: S, multiplier: 2}
