# Both are worth 100, but a four beats any sequence. South has the quinte, East four queens.
title: A four beats a quinte
hands:
  S: 7C 8C 9C TC JC AC 7D JH
  E: QC QD KD 7H QH JS QS AS
  N: 8D TD AD 8H KH 7S 9S KS
  W: KC 9D JD 9H TH AH 8S TS
contract: hearts by S
tricks:
  - 7C QC 8H KC
expect:
  declarations: {NS: 0, EW: 100}
  events:
    - {event: declarations_compared, decided_by: [four]}
