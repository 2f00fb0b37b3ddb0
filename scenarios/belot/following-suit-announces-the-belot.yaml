# East plays the first of the pair to a trump lead.
title: Following suit announces the belot
hands:
  S: 9C TC QC KC 8D TD 9H JH
  E: AC QD KD QH KH TS KS AS
  N: 7C JC AD TH 7S 8S JS QS
  W: 8C 7D 9D JD 7H 8H AH 9S
contract: hearts by S
tricks:
  - JH KH
expect:
  belots: {NS: 0, EW: 20}
  events:
    - {event: belot_announced, seat: E, suit: hearts, trick: 1}
