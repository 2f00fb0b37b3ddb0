# East has no club and may play anything, but the jack of spades cannot win. 14 + 20 + 0 + 0 = 34.
title: Only the suit led wins in all trumps
hands:
  S: 9C JC AC JD KD AD KH KS
  E: 9D QD 7H 9H JH QH TS JS
  N: 7C KC TD 8H TH AH 8S AS
  W: 8C TC QC 7D 8D 7S 9S QS
contract: all-trumps by S
tricks:
  - 9C JS 7C 8C
expect:
  events:
    - {event: trick_won, seat: S, points: 34}
