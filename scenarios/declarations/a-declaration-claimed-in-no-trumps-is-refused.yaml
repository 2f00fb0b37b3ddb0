# South holds 7-8-9 of hearts, but no declarations exist in no trumps.
title: A declaration claimed in no trumps is refused
hands:
  S: 8C 7H 8H 9H JH KH QS AS
  E: 9C TC KC TD JD 7S 8S TS
  N: QC AC 7D 8D KD TH QH JS
  W: 7C JC 9D QD AD AH 9S KS
contract: no-trumps by S
tricks:
  - AS(tierce)
expect:
  events:
    - {event: claim_refused, seat: S, claim: tierce, trick: 1, reason: no_trumps}
  never:
    - {event: declaration_announced}
