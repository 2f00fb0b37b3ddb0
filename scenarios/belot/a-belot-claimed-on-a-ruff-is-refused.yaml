# Saying the word does not save it: the claim is refused, then the belot is lost.
title: A belot claimed on a ruff is refused
hands:
  S: 9C JC QC AC 9D QD KD 8S
  E: JD 7H 8H TH QH KH 9S JS
  N: TC 7D 8D 9H JH 7S TS QS
  W: 7C 8C KC TD AD AH KS AS
contract: hearts by S
tricks:
  - AC KH(belot)
expect:
  belots: {NS: 0, EW: 0}
  events:
    - {event: claim_refused, seat: E, claim: belot, trick: 1, reason: ruffed}
    - {event: belot_lost, seat: E, suit: hearts, trick: 1, reason: ruffed}
  never:
    - {event: belot_announced}
