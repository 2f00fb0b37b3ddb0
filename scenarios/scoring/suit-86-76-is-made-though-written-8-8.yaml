# Both totals end in 6, so the lower rounds up: 86 : 76 is written 8 : 8, and is made.
title: Rounding the lower six up does not undo a made contract
hands:
  S: 7C 8C KC TH QH AH 9S QS
  E: JC AC TD KD 9H KH 8S JS
  N: 9C TC 9D JD 7H JH 7S AS
  W: QC 7D 8D QD AD 8H TS KS
contract: hearts by S
tricks:
  - KC AC TC QC
  - TD 9D 8D AH
  - TH 9H JH 8H
  - JD 7D 8C KD
  - KH 7H QD QH
  - 8S AS TS 9S
  - 7S KS QS JS
  - AD 7C JC 9C
expect:
  outcome: made
  raw: {NS: 86, EW: 76}
  points: {NS: 8, EW: 8}
  hanging: 0
