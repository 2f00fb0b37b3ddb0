# North's seven of trumps cannot beat East's jack, so North may keep it and discard.
title: A player who cannot overruff may play anything
hands:
  S: 9C TC KC AC KD 9H 7S 8S
  E: 8D 9D AD JH 9S JS QS AS
  N: 7D QD 7H TH KH AH TS KS
  W: 7C 8C JC QC TD JD 8H QH
contract: hearts by S
tricks:
  - AC JH 7D
expect:
  events:
    - {event: card_played, seat: N, card: 7D}
