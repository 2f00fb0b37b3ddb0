# Declarations go with a player's first card. South withholds 7-8-9 of spades, then claims it.
title: A declaration in the second trick is too late
hands:
  S: KC AC KH 7S 8S 9S QS KS
  E: 7C JC 8D TD AD 8H JH JS
  N: 8C 7D 9D JD QD 9H AH AS
  W: 9C TC QC KD 7H TH QH TS
contract: hearts by S
tricks:
  - AC(silent) 7C 8C 9C
  - 7S(tierce)
expect:
  declarations: {NS: 0, EW: 0}
  events:
    - {event: declaration_withheld, seat: S, kind: tierce}
    - {event: declarations_compared, decided_by: []}
    - {event: claim_refused, seat: S, claim: tierce, trick: 2, reason: too_late}
  never:
    - {event: declaration_announced}
