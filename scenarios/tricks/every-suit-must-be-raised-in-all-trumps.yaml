# In all trumps each suit is ranked as a trump suit. East's nine beats the ace.
title: Every suit must be raised in all trumps
hands:
  S: TC KC AC 9D 9H AH 8S AS
  E: 7C 9C QD JH KH 7S 9S TS
  N: 8C JC 8D TD KD AD 7H QS
  W: QC 7D JD 8H TH QH JS KS
contract: all-trumps by S
tricks:
  - AC 7C
expect:
  illegal: {move: 7C, reason: must_raise}
