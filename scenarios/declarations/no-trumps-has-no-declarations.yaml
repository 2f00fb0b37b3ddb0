# South holds four jacks and 7-8-9-10-J of clubs, and scores neither. The raw totals add up to 260.
title: No trumps has no declarations
hands:
  S: 7C 8C 9C TC JC JD JH JS
  E: 7D QD AD 9H TH KH 7S TS
  N: KC 8D TD KD QH AH 9S QS
  W: QC AC 9D 7H 8H 8S KS AS
contract: no-trumps by S
tricks:
  - TC 9H KC QC
  - JC QD 8D AC
  - 9D JD AD KD
  - 7D TD AS 7C
  - AH 8H JH TH
  - QS KS JS TS
  - KH QH 7H 8C
  - 7S 9S 8S 9C
expect:
  declarations: {NS: 0, EW: 0}
  raw: {NS: 142, EW: 118}
  never:
    - {event: declaration_announced}
    - {event: declarations_compared}
