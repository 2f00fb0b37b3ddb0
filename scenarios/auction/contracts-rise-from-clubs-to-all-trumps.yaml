# Clubs, diamonds, hearts, spades, no trumps, all trumps. The last player to name one declares.
title: Contracts rise from clubs to all trumps
hands:
  S: 7D JD QD AD QH AH 7S 9S
  E: 9C JC 9D KD 7H 9H KH QS
  N: 7C KC AC TD 8H TH JH TS
  W: 8C TC QC 8D 8S JS KS AS
bids: clubs diamonds hearts spades no-trumps all-trumps pass pass pass
expect:
  events:
    - {event: contract_set, contract: all-trumps, declarer: E, multiplier: 1}
