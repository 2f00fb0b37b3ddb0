# A plain suit ranks A 10 K Q J 9 8 7, so the ten beats the king. 2 + 10 + 4 + 0 = 16.
title: The ace and ten head a plain suit
hands:
  S: JC JD QD AD 7H TH KH 7S
  E: 7C 8C TC QC 9D AH JS AS
  N: KC AC 8D KD 8H QH 9S TS
  W: 9C 7D TD 9H JH 8S QS KS
contract: hearts by S
tricks:
  - JC TC KC 9C
expect:
  events:
    - {event: trick_won, seat: E, points: 16}
