# South's Q-K-A of trumps loses to East's quarte as a tierce, but its king and queen still score 20.
title: A belot counts whoever wins the comparison
hands:
  S: 7C KC JD AD QH KH AH 8S
  E: TC QD KD TH 9S TS JS QS
  N: 8C AC 8D TD 7H 8H KS AS
  W: 9C JC QC 7D 9D 9H JH 7S
contract: hearts by S
tricks:
  - KH TH 8H 9H
expect:
  declarations: {NS: 0, EW: 50}
  belots: {NS: 20, EW: 0}
