# The jack of hearts cannot serve twice. The four takes it, and J-Q-K of hearts is refused.
title: Without shared cards a four and its run cannot both be named
rules: {profile: arena, shared_cards: false}
hands:
  S: JC JD QD JH QH KH JS QS
  E: TC KC AC 9D AD TH 8S KS
  N: 9C QC 7D 8D TD KD 8H 9H
  W: 7C 8C 7H AH 7S 9S TS AS
contract: spades by S
tricks:
  - QH(four+tierce) TH 8H 7H
expect:
  declarations: {NS: 200, EW: 0}
  events:
    - {event: claim_refused, seat: S, claim: tierce, trick: 1, reason: shared_card}
    - {event: declaration_announced, seat: S, kind: four}
  never:
    - {event: declaration_announced, kind: tierce}
