# South has four tens, East four kings, each worth 100. Where rank counts it runs A, 10, K, Q.
title: Fours of 100 cancel out
rules: {profile: arena, rank_breaks_fours: false}
hands:
  S: 7C TC JC TD QD TH TS JS
  E: 8C KC 9D KD JH KH 9S KS
  N: 9C JD 7H 8H 7S 8S QS AS
  W: QC AC 7D 8D AD 9H QH AH
contract: hearts by S
tricks:
  - JS 9S QS AH
expect:
  declarations: {NS: 0, EW: 0}
  events:
    - {event: declarations_compared, decided_by: [tie]}
---
title: Four tens beat four kings
rules: {profile: arena, rank_breaks_fours: true}
hands:
  S: 7C TC JC TD QD TH TS JS
  E: 8C KC 9D KD JH KH 9S KS
  N: 9C JD 7H 8H 7S 8S QS AS
  W: QC AC 7D 8D AD 9H QH AH
contract: hearts by S
tricks:
  - JS 9S QS AH
expect:
  declarations: {NS: 100, EW: 0}
  events:
    - {event: declarations_compared, decided_by: [rank]}
