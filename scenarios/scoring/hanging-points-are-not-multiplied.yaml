# The higher raw total collects them, here the defenders'. 16 x 2 + 8 hanging = 40.
title: Hanging points are not multiplied
hanging: 8
hands:
  S: 8C 7D AD 8H QH AH JS AS
  E: 9C TC KC AC JD TH JH 7S
  N: JC QC 8D TD QD KH TS KS
  W: 7C 9D KD 7H 9H 8S 9S QS
contract: hearts by S contra
tricks:
  - 7D JD 8D KD
  - 9H QH JH KH
  - 7S KS QS JS
  - QC 7C 8C AC
  - TC JC 7H AH
  - AS TH TS 9S
  - KC TD 8S 8H
  - AD 9C QD 9D
expect:
  outcome: inside
  raw: {NS: 70, EW: 92}
  points: {NS: 0, EW: 40}
  hanging: 0
