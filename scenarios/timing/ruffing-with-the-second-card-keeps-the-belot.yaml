# East has announced with the king, so the queen is free to ruff.
title: Ruffing with the second card keeps the belot
hands:
  S: JC AC 7D AD JH AH 8S JS
  E: 9D QD 7H 8H TH QH KH KS
  N: 8C TC QC KC TD JD KD AS
  W: 7C 9C 8D 9H 7S 9S TS QS
contract: hearts by S
tricks:
  - JH KH TC 9H
  - AC QH
expect:
  belots: {NS: 0, EW: 20}
  events:
    - {event: belot_announced, seat: E, suit: hearts, trick: 1}
    - {event: card_played, seat: E, card: QH}
  never:
    - {event: belot_lost}
