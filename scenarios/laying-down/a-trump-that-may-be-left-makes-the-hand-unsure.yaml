# South's nine draws only one round, and three trumps are out. East would be left with one.
title: A trump that may be left makes the hand unsure
hands:
  S: AC TC AD TD AS JH 9H TS
  E: 7C JC 7D JD 7S AH TH 8H
  N: 8C QC 8D QD 8S KH 7H QS
  W: 9C KC 9D KD 9S QH JS KS
contract: hearts by S
tricks:
  - AC 7C 8C 9C
  - TC JC QC KC
  - AD 7D 8D 9D
  - TD JD QD KD
  - AS 7S 8S 9S
  - JH 8H 7H QH
  - lay down
expect:
  illegal: {move: lay down, seat: S, reason: not_sure}
  never:
    - {event: hand_laid_down}
