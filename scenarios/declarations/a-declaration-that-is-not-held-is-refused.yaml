# South claims a tierce and has no run. The claim is refused, and play goes on.
title: A declaration that is not held is refused
hands:
  S: JC QC 7D QD AD TH JS KS
  E: 9C KC TD 7H KH 7S TS QS
  N: 8C 8D 9D 9H JH 8S 9S AS
  W: 7C TC AC JD KD 8H QH AH
contract: hearts by S
tricks:
  - AD(tierce) TD 9D KD
expect:
  declarations: {NS: 0, EW: 0}
  events:
    - {event: claim_refused, seat: S, claim: tierce, trick: 1, reason: not_held}
  never:
    - {event: declaration_announced}
