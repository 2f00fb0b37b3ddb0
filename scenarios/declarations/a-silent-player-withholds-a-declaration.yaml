# South keeps quiet about 9-10-J-Q of spades, so East's 7-8-9 of diamonds is unopposed.
title: A silent player withholds a declaration
hands:
  S: TC 9H QH AH 9S TS JS QS
  E: 7D 8D 9D QD AD JH 8S AS
  N: 7C 8C QC 7H 8H TH KH KS
  W: 9C JC KC AC TD JD KD 7S
contract: hearts by S
tricks:
  - JS(silent) 8S KS 7S
expect:
  declarations: {NS: 0, EW: 20}
  events:
    - {event: declaration_withheld, seat: S, kind: quarte}
    - {event: declaration_announced, seat: E, kind: tierce}
    - {event: declarations_compared, decided_by: [unopposed]}
