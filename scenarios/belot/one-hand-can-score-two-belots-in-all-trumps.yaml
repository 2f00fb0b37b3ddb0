# In all trumps each suit can give a belot. East follows with both kings: 20 + 20 = 40.
title: One hand can score two belots in all trumps
hands:
  S: TC JC AC JD QD AD TH JH
  E: 7C QC KC QH KH 7S JS QS
  N: 8C 9D KD 8H AH 8S 9S AS
  W: 9C 7D 8D TD 7H 9H TS KS
contract: all-trumps by S
tricks:
  - JC KC 8C 9C
  - JH KH
expect:
  belots: {NS: 0, EW: 40}
  events:
    - {event: belot_announced, seat: E, suit: clubs, trick: 1}
    - {event: belot_announced, seat: E, suit: hearts, trick: 2}
