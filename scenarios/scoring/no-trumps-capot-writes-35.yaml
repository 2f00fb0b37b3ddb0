# (120 + 10) x 2 + 90 = 350.
title: No trumps does not double the capot bonus
hands:
  S: TC KC AC TD AD TH KH AH
  E: 8C JC QC 9D JH 8S TS KS
  N: 7C 9C 7D 8D KD 8H JS QS
  W: JD QD 7H 9H QH 7S 9S AS
contract: no-trumps by S
tricks:
  - TH JH 8H QH
  - AC 8C 9C AS
  - TC JC 7C 7S
  - AD 9D 7D QD
  - AH KS QS 7H
  - KC QC JS JD
  - KH TS 8D 9H
  - TD 8S KD 9S
expect:
  outcome: made
  raw: {NS: 350, EW: 0}
  points: {NS: 35, EW: 0}
  hanging: 0
