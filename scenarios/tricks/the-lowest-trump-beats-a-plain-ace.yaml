# A ruff wins over any card of the suit led. 11 + 0 + 10 + 4 = 25.
title: The lowest trump beats a plain ace
hands:
  S: 7C 9C QC AC QD 8H KH JS
  E: 8D TD JD 7H 7S 8S QS AS
  N: TC JC 7D 9D KD TH AH TS
  W: 8C KC AD 9H JH QH 9S KS
contract: hearts by S
tricks:
  - AC 7H TC KC
expect:
  events:
    - {event: trick_won, seat: E, points: 25}
