# South has 9-10-J of spades, East 9-10-J of hearts. Nothing separates them, so neither scores.
title: Equal tierces in two plain suits cancel out
hands:
  S: 9C TD JD KH 7S 9S TS JS
  E: QC 7D KD 7H 9H TH JH KS
  N: 8C JC AC 8D 9D QD QS AS
  W: 7C TC KC AD 8H QH AH 8S
contract: clubs by S
tricks:
  - TS KS QS 8S
expect:
  declarations: {NS: 0, EW: 0}
  events:
    - {event: declarations_compared, decided_by: [tie]}
---
title: Equal tierces in all trumps cancel out
hands:
  S: 8C TC TD JD 9S TS JS AS
  E: 7D 9D 7H 9H TH JH KH QS
  N: 7C JC KC KD QH 7S 8S KS
  W: 9C QC AC 8D QD AD 8H AH
contract: all-trumps by S
tricks:
  - JS QS 8S QD
expect:
  declarations: {NS: 0, EW: 0}
  events:
    - {event: declarations_compared, decided_by: [tie]}
