# South holds the king and queen of clubs, but hearts are trumps.
title: A plain suit gives no belot
hands:
  S: 8C TC QC KC JD QD 7H AS
  E: 7C 9C AC 7D 9D QH JS KS
  N: 9H TH KH AH 7S 9S TS QS
  W: JC 8D TD KD AD 8H JH 8S
contract: hearts by S
tricks:
  - KC(belot)
expect:
  belots: {NS: 0, EW: 0}
  events:
    - {event: claim_refused, seat: S, claim: belot, trick: 1, reason: not_trump}
  never:
    - {event: belot_announced}
    - {event: belot_lost}
