# The ace of clubs is East's, so South cannot lead it.
title: A card must come from the player's hand
hands:
  S: JC QC 7D TD KD AD AH TS
  E: 8C AC JD 7H JH QH 9S KS
  N: 7C TC 8D TH KH 7S 8S JS
  W: 9C KC 9D QD 8H 9H QS AS
contract: hearts by S
tricks:
  - AC
expect:
  illegal: {move: AC, reason: not_in_hand}
