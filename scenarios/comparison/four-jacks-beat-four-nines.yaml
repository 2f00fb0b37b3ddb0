# Between fours, more points win: South's 200 against East's 150.
title: Four jacks beat four nines
hands:
  S: JC KC TD JD JH QH AH JS
  E: 9C 9D AD 9H 7S 9S QS AS
  N: 8C QC AC 7D KH 8S TS KS
  W: 7C TC 8D QD KD 7H 8H TH
contract: hearts by S
tricks:
  - JS 9S 8S TH
expect:
  declarations: {NS: 200, EW: 0}
  events:
    - {event: declarations_compared, decided_by: [points]}
