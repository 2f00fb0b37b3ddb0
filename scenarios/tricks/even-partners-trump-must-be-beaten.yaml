# The duty to raise holds against a partner too. North holds the jack.
title: Even partner's trump must be beaten
hands:
  S: 9C JC 9D TD AD TH AH QS
  E: 7C JD QD 7H QH 9S TS AS
  N: TC KC AC 8D 8H 9H JH KH
  W: 8C QC 7D KD 7S 8S JS KS
contract: hearts by S
tricks:
  - AH 7H 8H
expect:
  illegal: {move: 8H, reason: must_raise}
