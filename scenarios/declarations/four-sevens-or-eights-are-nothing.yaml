# Only jacks, nines, aces, tens, kings and queens make a four.
title: Four sevens score nothing
hands:
  S: 7C QC AC 7D 9D TD 7H 7S
  E: TC 8D KD 9H TH QH 9S QS
  N: 8C QD 8H JH KH AH TS JS
  W: 9C JC KC JD AD 8S KS AS
contract: hearts by S
tricks:
  - 9D KD QD AD
expect:
  declarations: {NS: 0, EW: 0}
  events:
    - {event: declarations_compared, decided_by: []}
  never:
    - {event: declaration_announced}
---
title: Four eights score nothing
hands:
  S: 8C JC 8D QD KD 8H 8S AS
  E: QC KC AD 7H QH AH 9S QS
  N: 9C TC AC 9D TD TH JH 7S
  W: 7C 7D JD 9H KH TS JS KS
contract: hearts by S
tricks:
  - KD AD TD 7D
expect:
  declarations: {NS: 0, EW: 0}
  events:
    - {event: declarations_compared, decided_by: []}
  never:
    - {event: declaration_announced}
