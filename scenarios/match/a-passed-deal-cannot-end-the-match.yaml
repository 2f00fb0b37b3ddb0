# NS lead with 165, as they might after a capot, but only a played deal can end the match.
title: A passed deal cannot end the match
score: {NS: 165, EW: 100}
hands:
  S: KC 8D 8H 9H QH 8S QS KS
  E: 8C JC QC KD 7H TH KH 7S
  N: TC AC TD QD AD JH TS JS
  W: 7C 9C 7D 9D JD AH 9S AS
bids: pass pass pass pass
expect:
  outcome: passed
  score: {NS: 165, EW: 100}
  winner: none
