# In all trumps 224 rounds down to 22, and 34 up to 4.
title: When both totals end in 4, the lower rounds up
hands:
  S: 9C JC KC KD 9H JH TS KS
  E: 8C TD AD 8H TH 8S QS AS
  N: TC QC 8D 9D QH AH 9S JS
  W: 7C AC 7D JD QD 7H KH 7S
contract: all-trumps by S
tricks:
  - KS AS JS 7S
  - 8D JD KD TD
  - 7D JC AD 9D
  - TC AC 9C 8C
  - 9H TH QH KH
  - TS 8S 9S QD
  - AH 7H JH 8H
  - KC QS QC 7C
expect:
  outcome: made
  raw: {NS: 224, EW: 34}
  points: {NS: 22, EW: 4}
  hanging: 0
