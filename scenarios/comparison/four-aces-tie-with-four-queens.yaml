# Both are worth 100 and rank does not separate fours, so neither team scores.
title: Four aces tie with four queens
hands:
  S: 7C AC AD 7H 9H AH JS AS
  E: TC QC QD KD 8H QH 7S QS
  N: 9C 8D 9D JH KH 9S TS KS
  W: 8C JC KC 7D TD JD TH 8S
contract: hearts by S
tricks:
  - AC TC 9C 8C
expect:
  declarations: {NS: 0, EW: 0}
  events:
    - {event: declarations_compared, decided_by: [tie]}
