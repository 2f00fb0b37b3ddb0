# Four jacks take the jack from J-Q-K-A of hearts, which leaves a tierce: 200 + 20 = 220.
title: Without shared cards the rest of a run still counts
rules: {profile: arena, shared_cards: false}
hands:
  S: 7C JC JD JH QH KH AH JS
  E: 9C TD QD 8H 7S 8S QS AS
  N: TC KC 9D KD AD 9H TH 9S
  W: 8C QC AC 7D 8D 7H TS KS
contract: spades by S
tricks:
  - AH 8H 9H 7H
expect:
  declarations: {NS: 220, EW: 0}
  events:
    - {event: declaration_announced, seat: S, kind: tierce}
  never:
    - {event: declaration_announced, kind: quarte}
