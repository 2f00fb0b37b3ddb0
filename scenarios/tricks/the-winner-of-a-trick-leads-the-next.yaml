# East wins the first trick, so South may not lead to the second.
title: The winner of a trick leads the next
hands:
  S: 7C KC 7D TD JD 9S TS KS
  E: AC 8D QD KD 8H QH AH AS
  N: 8C JC QC 9D 7H 9H JH 7S
  W: 9C TC AD TH KH 8S JS QS
contract: hearts by S
tricks:
  - 7C AC 8C 9C
  - S:7D
expect:
  illegal: {move: 7D, reason: out_of_turn}
  events:
    - {event: trick_won, seat: E, points: 11}
