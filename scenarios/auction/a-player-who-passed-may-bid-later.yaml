# South passes, then outbids East and becomes the declarer.
title: A player who passed may bid later
hands:
  S: KC 7D KD 8H 9H QH KH 8S
  E: 7C JC 8D 9D AD TH JS KS
  N: 8C 9C JD QD 7H JH 7S 9S
  W: TC QC AC TD AH TS QS AS
bids: pass clubs pass pass spades pass pass pass
expect:
  events:
    - {event: contract_set, contract: spades, declarer: S, multiplier: 1}
