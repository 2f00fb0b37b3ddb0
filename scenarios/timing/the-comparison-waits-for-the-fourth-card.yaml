# South has announced a quarte, but West has yet to play, so nothing is compared.
title: The comparison waits for the fourth card
hands:
  S: 9C AC QD 7H 9S TS JS QS
  E: 8C QC 8D 9D AD QH 7S KS
  N: 7C JC KC TD 8H TH AH 8S
  W: TC 7D JD KD 9H JH KH AS
contract: hearts by S
tricks:
  - QS 7S 8S
expect:
  events:
    - {event: declaration_announced, seat: S, kind: quarte}
  never:
    - {event: declarations_compared}
