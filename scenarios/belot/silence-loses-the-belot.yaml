# South leads the first of the pair and says nothing.
title: Silence loses the belot
hands:
  S: 9C 8D JD AD QH KH QS AS
  E: 8C TC QC AC 7D 7H TS KS
  N: KC QD KD 8H TH 7S 9S JS
  W: 7C JC 9D TD 9H JH AH 8S
contract: hearts by S
tricks:
  - KH(silent)
expect:
  belots: {NS: 0, EW: 0}
  events:
    - {event: belot_lost, seat: S, suit: hearts, trick: 1, reason: silent}
  never:
    - {event: belot_announced}
