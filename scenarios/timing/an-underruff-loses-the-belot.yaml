# North cannot beat East's ruff and could discard, but plays the first of the pair under it.
title: An underruff loses the belot
hands:
  S: 8C TC JC AC TH 7S 9S KS
  E: 9D TD AD 9H JH 8S TS AS
  N: 7D 8D KD 7H 8H QH KH JS
  W: 7C 9C QC KC JD QD AH QS
contract: hearts by S
tricks:
  - AC JH QH
expect:
  belots: {NS: 0, EW: 0}
  events:
    - {event: belot_lost, seat: N, suit: hearts, trick: 1, reason: ruffed}
  never:
    - {event: belot_announced}
