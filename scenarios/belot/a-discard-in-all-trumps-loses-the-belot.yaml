# East has no club, and throws the first of the heart pair.
title: A discard in all trumps loses the belot
hands:
  S: 7C 9C JC AC KD JH TS QS
  E: 8D 9D 7H TH QH KH 9S JS
  N: 8C KC 7D TD QD 9H KS AS
  W: TC QC JD AD 8H AH 7S 8S
contract: all-trumps by S
tricks:
  - JC KH
expect:
  belots: {NS: 0, EW: 0}
  events:
    - {event: belot_lost, seat: E, suit: hearts, trick: 1, reason: discarded}
  never:
    - {event: belot_announced}
