# Five consecutive cards of one suit. South holds 10-J-Q-K-A of diamonds.
title: A quinte scores 100
hands:
  S: 7C JC TD JD QD KD AD KH
  E: 9C TC QC AC 9H AH 9S QS
  N: KC 8D 9D 7H TH JH 7S 8S
  W: 8C 7D 8H QH TS JS KS AS
contract: hearts by S
tricks:
  - JD AH 8D 7D
expect:
  declarations: {NS: 100, EW: 0}
  events:
    - {event: declaration_announced, seat: S, kind: quinte}
