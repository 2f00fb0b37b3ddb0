# West's spades replace the redoubled hearts, and are played undoubled.
title: A higher bid wipes out contra and recontra
hands:
  S: 8C 9C QC KC 9D JD KH TS
  E: TC JC AC QD 8H TH 8S AS
  N: 7C 7D 9H QH AH 9S JS QS
  W: 8D TD KD AD 7H JH 7S KS
bids: hearts contra recontra spades pass pass pass
expect:
  events:
    - {event: contract_set, contract: spades, declarer: W, multiplier: 1}
