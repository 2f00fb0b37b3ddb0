# When trumps are led, beat the best card if you can. East's nine beats the ace.
title: A trump lead must be beaten
hands:
  S: KC AC TD JH KH AH TS QS
  E: 9C JC 7D 8D 7H 9H 8S KS
  N: 8C 9D JD KD AD 8H QH 7S
  W: 7C TC QC QD TH 9S JS AS
contract: hearts by S
tricks:
  - AH 7H
expect:
  illegal: {move: 7H, reason: must_raise}
