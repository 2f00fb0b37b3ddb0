# East deals, so North speaks first, and leads first although West declares.
title: The seat after the dealer speaks and leads first
dealer: E
hands:
  S: 9C 7D 8D TD KD 8H AH 8S
  E: 7C 9D AD JH QH 7S JS QS
  N: 8C TC KC AC 7H 9H TH 9S
  W: JC QC JD QD KH TS KS AS
bids: pass hearts pass pass pass
tricks:
  - AC
expect:
  events:
    - {event: bid_made, seat: N, bid: pass}
    - {event: contract_set, contract: hearts, declarer: W, multiplier: 1}
    - {event: card_played, seat: N, card: AC}
