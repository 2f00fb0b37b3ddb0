# South holds a club quarte and a heart tierce, and names only the tierce.
title: Naming one declaration withholds the others
hands:
  S: 9C TC JC QC AC 7H 8H 9H
  E: 8D JD AD TH AH JS QS AS
  N: 7C 8C 7D QD KD JH 7S TS
  W: KC 9D TD QH KH 8S 9S KS
contract: spades by S
tricks:
  - AC(tierce) AS 7C KC
expect:
  declarations: {NS: 20, EW: 0}
  events:
    - {event: declaration_announced, seat: S, kind: tierce}
    - {event: declaration_withheld, seat: S, kind: quarte}
