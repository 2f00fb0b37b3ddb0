# South names 9-10-J-Q of hearts and gives up the four queens.
title: Without shared cards the whole run may be named instead
rules: {profile: arena, shared_cards: false}
hands:
  S: 7C QC QD 9H TH JH QH QS
  E: TC JC 9D JD AD 7H AH 7S
  N: 9C KC KD 8H TS JS KS AS
  W: 8C AC 7D 8D TD KH 8S 9S
contract: spades by S
tricks:
  - QC(quarte) JC KC AC
expect:
  declarations: {NS: 50, EW: 0}
  events:
    - {event: declaration_announced, seat: S, kind: quarte}
  never:
    - {event: declaration_announced, kind: four}
