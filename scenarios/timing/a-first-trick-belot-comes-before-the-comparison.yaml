# The card, its declaration and its belot come in that order. The comparison waits for the trick.
title: A first-trick belot comes before the comparison
hands:
  S: 7C 8C 9C JD KD QH KH KS
  E: QC 7D 8D 9H JH 8S 9S JS
  N: JC 9D TD QD 7H 8H TH AH
  W: TC KC AC AD 7S TS QS AS
contract: hearts by S
tricks:
  - KH 9H AH TC
expect:
  declarations: {NS: 20, EW: 0}
  belots: {NS: 20, EW: 0}
  events:
    - {event: card_played, seat: S, card: KH}
    - {event: declaration_announced, seat: S, kind: tierce}
    - {event: belot_announced, seat: S, suit: hearts, trick: 1}
    - {event: trick_won, trick: 1}
    - {event: declarations_compared, trick: 1}
