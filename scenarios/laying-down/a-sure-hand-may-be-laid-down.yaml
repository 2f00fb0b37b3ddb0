# Only 8H and 7H are out, so South's jack and nine draw them, and nothing can ruff the ace.
title: A sure hand may be laid down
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
  - lay down
expect:
  outcome: made
  raw: {NS: 352, EW: 0}  # 162, the capot and four aces
  events:
    - {event: hand_laid_down, trick: 6, seat: S}
    - {event: card_played, trick: 6, seat: S, card: JH}
    - {event: card_played, trick: 8, seat: S, card: AS}
