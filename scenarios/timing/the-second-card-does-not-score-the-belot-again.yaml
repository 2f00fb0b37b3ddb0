# East announces with the king. The queen adds nothing.
title: The second card does not score the belot again
hands:
  S: 7C TC QC 8D 8H 9H JH KS
  E: 9C 9D QD TH QH KH 8S TS
  N: 8C JC 7D JD KD AH 7S AS
  W: KC AC TD AD 7H 9S JS QS
contract: hearts by S
tricks:
  - JH KH AH 7H
  - 9H QH
expect:
  belots: {NS: 0, EW: 20}
  events:
    - {event: belot_announced, seat: E, suit: hearts, trick: 1}
    - {event: card_played, seat: E, card: QH}
  never:
    - {event: belot_announced, trick: 2}
