# The capot is 162 + 90 = 252. East's 7-8-9 of spades still scores 20.
title: A team with no trick keeps its declarations
hands:
  S: TC AC AD 7H 9H JH KH AH
  E: 8C JC 8D 8H 7S 8S 9S QS
  N: 7C 9C JD TH QH TS KS AS
  W: QC KC 7D 9D TD QD KD JS
contract: hearts by S
tricks:
  - AC 8C 7C QC
  - AD 8D JD 7D
  - JH 8H QH JS
  - AH 9S TH QD
  - 9H QS KS KC
  - KH 7S 9C KD
  - TC JC AS TD
  - 7H 8S TS 9D
expect:
  outcome: made
  declarations: {NS: 0, EW: 20}
  raw: {NS: 252, EW: 20}
  points: {NS: 25, EW: 2}
  hanging: 0
