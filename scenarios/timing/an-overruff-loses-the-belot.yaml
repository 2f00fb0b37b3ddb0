# East ruffs the club, and North overruffs with the first of the pair.
title: An overruff loses the belot
hands:
  S: 7C 8C JC QC AC KD AH 8S
  E: 7D 8D TD JD AD 7H 9S JS
  N: 8H TH QH KH 7S TS QS KS
  W: 9C TC KC 9D QD 9H JH AS
contract: hearts by S
tricks:
  - AC 7H KH
expect:
  belots: {NS: 0, EW: 0}
  events:
    - {event: belot_lost, seat: N, suit: hearts, trick: 1, reason: ruffed}
  never:
    - {event: belot_announced}
