# In all trumps East throws the queen on a club. Following suit with the king changes nothing.
title: The second card cannot revive a discarded belot
hands:
  S: 8C JC AC 8D QD JH JS QS
  E: 8H 9H QH KH 8S TS KS AS
  N: 7C KC 9D JD KD TH AH 7S
  W: 9C TC QC 7D TD AD 7H 9S
contract: all-trumps by S
tricks:
  - JC QH 7C TC
  - JH KH
expect:
  belots: {NS: 0, EW: 0}
  events:
    - {event: belot_lost, seat: E, suit: hearts, trick: 1, reason: discarded}
    - {event: card_played, seat: E, card: KH}
  never:
    - {event: belot_announced}
    - {event: belot_lost, trick: 2}
