# South has 9-10-J of spades, East 9-10-J of hearts, and spades are trumps.
title: The trump suit breaks a tie between sequences
hands:
  S: JC KC AC JD 7S 9S TS JS
  E: QC 7D TD 9H TH JH 8S KS
  N: 7C 9C TC 9D QD KD QH KH
  W: 8C 8D AD 7H 8H AH QS AS
contract: spades by S
tricks:
  - JD TD KD AD
expect:
  declarations: {NS: 20, EW: 0}
  events:
    - {event: declarations_compared, decided_by: [trump]}
