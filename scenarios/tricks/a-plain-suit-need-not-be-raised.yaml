# Clubs are not trumps, so East may keep the ace and play low.
title: A plain suit need not be raised
hands:
  S: KC KD 9H QH AH 9S JS QS
  E: 7C TC AC 9D AD JH 8S AS
  N: 8C 9C JC QD 7H TH KH TS
  W: QC 7D 8D TD JD 8H 7S KS
contract: hearts by S
tricks:
  - KC 7C
expect:
  events:
    - {event: card_played, seat: E, card: 7C}
