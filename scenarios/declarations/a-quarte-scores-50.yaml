# Four consecutive cards of one suit. South holds 9-10-J-Q of spades.
title: A quarte scores 50
hands:
  S: JC AD TH KH 9S TS JS QS
  E: 9C TC AC QD 7H 9H JH KS
  N: 7C 8C 8D 9D JD KD QH AH
  W: QC KC 7D TD 8H 7S 8S AS
contract: hearts by S
tricks:
  - TS KS 9D AS
expect:
  declarations: {NS: 50, EW: 0}
  events:
    - {event: declaration_announced, seat: S, kind: quarte}
  never:
    - {event: declaration_announced, kind: tierce}
