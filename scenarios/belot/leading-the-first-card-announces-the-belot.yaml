# South holds the king and queen of trumps, and leads the king.
title: Leading the first card announces the belot
hands:
  S: KC AC TD AD QH KH TS KS
  E: 7C 8C TC 8D JD QD 9S AS
  N: 9C JC QC 7D 7H 8H TH 7S
  W: 9D KD 9H JH AH 8S JS QS
contract: hearts by S
tricks:
  - KH
expect:
  belots: {NS: 20, EW: 0}
  events:
    - {event: belot_announced, seat: S, suit: hearts, trick: 1}
