# West can't follow the two hearts. It throws the ten and the ace,
# and keeps K-Q of spades for the spade lead.
title: A belot is kept against a hand laid down
hands:
  S: JC JD AD AC 9H JS 9S JH
  E: 7C 7D TD TC 7H QH 7S AH
  N: 8C 8D QD QC 8H KH 8S TH
  W: 9C 9D KD KC KS QS AS TS
contract: all-trumps by S
tricks:
  - JC 7C 8C 9C
  - JD 7D 8D 9D
  - AD TD QD KD
  - AC TC QC KC
  - S: lay down
expect:
  belots: {NS: 0, EW: 20}
  events:
    - {event: hand_laid_down, trick: 5, seat: S}
    - {event: belot_announced, trick: 7, seat: W, suit: spades}
  never:
    - {event: belot_lost}
