# East plays the first of the pair to a club lead.
title: A ruff loses the belot
hands:
  S: 7C AC 8D KD AD 8H 8S JS
  E: 7D 9D JD QD TH QH KH KS
  N: 8C TC KC 9H JH 7S TS QS
  W: 9C JC QC TD 7H AH 9S AS
contract: hearts by S
tricks:
  - AC KH
expect:
  belots: {NS: 0, EW: 0}
  events:
    - {event: belot_lost, seat: E, suit: hearts, trick: 1, reason: ruffed}
  never:
    - {event: belot_announced}
