# North has no club and holds a trump, but South is winning.
title: No duty to ruff partner's trick
hands:
  S: 8C TC JC AC JD TH KH 7S
  E: 7C QC KC TD QD AH TS KS
  N: 7D 9D AD 8H 9H JH JS AS
  W: 9C 8D KD 7H QH 8S 9S QS
contract: hearts by S
tricks:
  - AC 7C 7D
expect:
  events:
    - {event: card_played, seat: N, card: 7D}
