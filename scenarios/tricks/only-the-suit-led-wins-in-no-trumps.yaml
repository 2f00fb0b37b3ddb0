# East has no club and may play anything, but the ace of spades cannot win. 10 + 11 + 2 + 0 = 23;
# the doubling comes when the deal is scored.
title: Only the suit led wins in no trumps
hands:
  S: 8C TC KC 7D 9D AD TH KH
  E: 8D TD JD KD JH 9S JS AS
  N: 7C JC QC 7H 8H QH 8S KS
  W: 9C AC QD 9H AH 7S TS QS
contract: no-trumps by S
tricks:
  - TC AS JC 9C
expect:
  events:
    - {event: trick_won, seat: S, points: 23}
