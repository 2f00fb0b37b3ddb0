# Between fours, more points win: South's 150 against East's 100.
title: Four nines beat four aces
hands:
  S: 8C 9C 9D QD 9H JH QH 9S
  E: 7C KC AC 8D AD AH 8S AS
  N: JC TD KD 8H TH KH TS KS
  W: TC QC 7D JD 7H 7S JS QS
contract: hearts by S
tricks:
  - 9D AD KD 7D
expect:
  declarations: {NS: 150, EW: 0}
  events:
    - {event: declarations_compared, decided_by: [points]}
