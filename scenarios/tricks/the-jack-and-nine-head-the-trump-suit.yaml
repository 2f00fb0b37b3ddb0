# Trumps rank J 9 A 10 K Q 8 7. 10 + 11 + 14 + 20 = 55.
title: The jack and nine head the trump suit
hands:
  S: 7C JC 9D QD TH 8S 9S QS
  E: 7D 8D KD AD 7H QH AH 7S
  N: 8C QC AC TD 8H 9H KH AS
  W: 9C TC KC JD JH TS JS KS
contract: hearts by S
tricks:
  - TH AH 9H JH
expect:
  events:
    - {event: trick_won, seat: W, points: 55}
