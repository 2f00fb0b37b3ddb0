# Three consecutive cards of one suit. South holds 7-8-9 of hearts.
title: A tierce scores 20
hands:
  S: 8D AD 7H 8H 9H QH 7S QS
  E: TC KC AC TD QD TH 9S KS
  N: 7C 8C JC QC 7D 9D JH JS
  W: 9C JD KD KH AH 8S TS AS
contract: spades by S
tricks:
  - QH TH JH KH
expect:
  declarations: {NS: 20, EW: 0}
  events:
    - {event: declaration_announced, seat: S, kind: tierce}
    - {event: declarations_compared, decided_by: [unopposed]}
