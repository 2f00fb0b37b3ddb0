# Each team puts up its strongest single declaration. South's quarte shuts out both of East's
# tierces.
title: A quarte beats two tierces
hands:
  S: 7H 8H QH AH 9S TS JS QS
  E: 7C 8C 9C QD KD AD 9H JH
  N: JC KC 8D JD TH KH 7S KS
  W: TC QC AC 7D 9D TD 8S AS
contract: hearts by S
tricks:
  - 7H 9H TH TD
expect:
  declarations: {NS: 50, EW: 0}
  events:
    - {event: declarations_compared, decided_by: [points]}
