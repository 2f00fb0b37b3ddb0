# Five to eight consecutive cards are one quinte: eight are not a quinte and a tierce.
title: Six clubs in a row score 100
hands:
  S: 7C 8C 9C TC JC QC KH 9S
  E: KC JD KD AD 8H JH QH 7S
  N: 7D TD 9H TH 8S TS KS AS
  W: AC 8D 9D QD 7H AH JS QS
contract: hearts by S
tricks:
  - JC KC TH AC
expect:
  declarations: {NS: 100, EW: 0}
  events:
    - {event: declaration_announced, seat: S, kind: quinte}
  never:
    - {event: declaration_announced, kind: tierce}
---
title: Seven clubs in a row score 100
hands:
  S: 7C 8C 9C TC JC QC KC KH
  E: 8D 9D QD 8H TH AH JS KS
  N: 7D TD JD KD 7S 9S TS QS
  W: AC AD 7H 9H JH QH 8S AS
contract: hearts by S
tricks:
  - KH TH 9S 9H
expect:
  declarations: {NS: 100, EW: 0}
  events:
    - {event: declaration_announced, seat: S, kind: quinte}
  never:
    - {event: declaration_announced, kind: tierce}
---
title: Eight clubs in a row score 100
hands:
  S: 7C 8C 9C TC JC QC KC AC
  E: JD AD 7H JH QH AH 7S AS
  N: 7D 9D QD 8H 9H KH TS JS
  W: 8D TD KD TH 8S 9S QS KS
contract: hearts by S
tricks:
  - KC JH 9H 9S
expect:
  declarations: {NS: 100, EW: 0}
  events:
    - {event: declaration_announced, seat: S, kind: quinte}
  never:
    - {event: declaration_announced, kind: tierce}
