# Only an undoubled bid can be doubled.
title: No second contra
hands:
  S: TC KC AC 8D JD TH KH AH
  E: 9C JC 7D AD 9H QH 7S KS
  N: 8C QC KD 8H 9S TS QS AS
  W: 7C 9D TD QD 7H JH 8S JS
bids: hearts contra pass contra
expect:
  illegal: {move: contra, reason: cannot_contra}
