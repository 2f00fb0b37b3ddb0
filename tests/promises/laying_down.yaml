title: Laid down
hands:
  S: AC TC AD TD AH JH 9H AS
  E: 7C JC 7D JD TH 8H 7H 7S
  N: 8C QC 8D QD KH 8S TS QS
  W: 9C KC 9D KD QH 9S JS KS
contract: hearts by S
tricks:
  - AC 7C 8C 9C
  - TC JC QC KC
  - AD 7D 8D 9D
  - TD JD QD KD
  - AH TH KH QH
  - S: lay down
expect: {raw: {NS: 352, EW: 0}, events: [hand_laid_down trick=6 seat=S]}
---
title: Refused, since the nine and the ace of trumps are out
hands:
  S: AC TC AD TD KH JH 8H AS
  E: 7C JC 7D JD TH 9H 7H 7S
  N: 8C QC 8D QD AH 8S TS QS
  W: 9C KC 9D KD QH 9S JS KS
contract: hearts by S
tricks:
  - AC 7C 8C 9C
  - TC JC QC KC
  - AD 7D 8D 9D
  - TD JD QD KD
  - свалям
expect: {illegal: {move: lay down, reason: not_sure}}
