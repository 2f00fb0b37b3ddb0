# North has no club, and holds a trump that beats East's ten.
title: An opponent's ruff must be overruffed
hands:
  S: 8C JC QC AC 8D QH 7S 9S
  E: 9D JD 8H TH JH KH AH JS
  N: 7D QD AD 7H 9H 8S KS AS
  W: 7C 9C TC KC TD KD TS QS
contract: hearts by S
tricks:
  - AC TH 7H
expect:
  illegal: {move: 7H, reason: must_overtrump}
