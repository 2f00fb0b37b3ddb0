# South leads from a king and queen and claims a belot, but none exists in no trumps.
title: No trumps has no belot
hands:
  S: JC QC JD 9H QH KH TS JS
  E: 8D TD KD 7H TH JH AH 7S
  N: 8C TC AC 7D AD 9S QS AS
  W: 7C 9C KC 9D QD 8H 8S KS
contract: no-trumps by S
tricks:
  - KH(belot)
expect:
  belots: {NS: 0, EW: 0}
  events:
    - {event: claim_refused, seat: S, claim: belot, trick: 1, reason: no_trumps}
  never:
    - {event: belot_announced}
    - {event: belot_lost}
