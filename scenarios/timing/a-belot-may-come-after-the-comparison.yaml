# A belot is settled by its first card, in whichever trick that is played.
title: A belot may come after the comparison
hands:
  S: TC QC AC 7H QH KH JS QS
  E: 7C KC 8D TD JD KD 9H 9S
  N: 8C JC 7D 9D QD AD TH TS
  W: 9C 8H JH AH 7S 8S KS AS
contract: hearts by S
tricks:
  - AC 7C 8C 9C
  - KH
expect:
  belots: {NS: 20, EW: 0}
  events:
    - {event: declarations_compared, trick: 1}
    - {event: belot_announced, seat: S, suit: hearts, trick: 2}
