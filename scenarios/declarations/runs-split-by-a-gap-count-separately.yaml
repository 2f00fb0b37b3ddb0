# South holds 7-8-9 and J-Q-K of clubs without the ten: 20 + 20 = 40.
title: Runs split by a gap count separately
hands:
  S: 7C 8C 9C JC QC KC JH TS
  E: AC 9D TD 7H 8H QH 8S QS
  N: TC QD KH AH 7S 9S JS AS
  W: 7D 8D JD KD AD 9H TH KS
contract: hearts by S
tricks:
  - 9C AC TC TH
expect:
  declarations: {NS: 40, EW: 0}
  events:
    - {event: declaration_announced, seat: S, kind: tierce}
    - {event: declaration_announced, seat: S, kind: tierce}
