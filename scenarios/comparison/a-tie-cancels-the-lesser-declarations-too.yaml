# South's and East's quartes to the queen tie, so North's 7-8-9 of clubs scores nothing either.
title: A tie cancels the lesser declarations too
hands:
  S: AC JD KH 7S 9S TS JS QS
  E: JC QC 7D 8D 9H TH JH QH
  N: 7C 8C 9C 9D QD 7H KS AS
  W: TC KC TD KD AD 8H AH 8S
contract: clubs by S
tricks:
  - AC JC 7C TC
expect:
  declarations: {NS: 0, EW: 0}
  events:
    - {event: declaration_announced, seat: N, kind: tierce}
    - {event: declarations_compared, decided_by: [tie]}
