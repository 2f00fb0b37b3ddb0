# South's quarte wins, so North's 7-8-9 counts although East's Q-K-A is higher: 50 + 20 = 70.
title: The winners score both partners' declarations
hands:
  S: TC AC TH JH 9S TS JS QS
  E: JC 8D QD KD AD 9H KH AH
  N: 7C 8C 9C KC TD 8H 7S 8S
  W: QC 7D 9D JD 7H QH KS AS
contract: hearts by S
tricks:
  - JS KH 8S AS
expect:
  declarations: {NS: 70, EW: 0}
  events:
    - {event: declarations_compared, decided_by: [points]}
