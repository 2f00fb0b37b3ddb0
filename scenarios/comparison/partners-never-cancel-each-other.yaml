# South and North each hold a tierce to the jack: 20 + 20 = 40.
title: Partners never cancel each other
hands:
  S: 8C KC JD 7S 9S TS JS AS
  E: 7C JC QC AC 9D TD AD 7H
  N: TC 8D KD 9H TH JH KH AH
  W: 9C 7D QD 8H QH 8S QS KS
contract: clubs by S
tricks:
  - 9S JC KH KS
expect:
  declarations: {NS: 40, EW: 0}
  events:
    - {event: declarations_compared, decided_by: [unopposed]}
