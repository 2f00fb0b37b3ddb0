# South's Q-K-A of clubs beats East's J-Q-K of diamonds.
title: The higher top card wins between tierces
hands:
  S: 9C QC KC AC 7D QH AH AS
  E: TC 8D JD QD KD JH QS KS
  N: 7C JC AD 8H KH 7S 9S TS
  W: 8C 9D TD 7H 9H TH 8S JS
contract: hearts by S
tricks:
  - AC TC 7C 8C
expect:
  declarations: {NS: 20, EW: 0}
  events:
    - {event: declarations_compared, decided_by: [top_card]}
