# Four opening passes: no contract, no play and no points.
title: Four passes end the deal unplayed
hands:
  S: 9C JC KC 8D TD 9H JH TS
  E: QC QD 8H KH AH JS QS AS
  N: TC 7D JD AD TH 7S 8S KS
  W: 7C 8C AC 9D KD 7H QH 9S
bids: pass pass pass pass
expect:
  outcome: passed
  score: {NS: 0, EW: 0}
  never:
    - {event: contract_set}
