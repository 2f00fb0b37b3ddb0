# The capot takes NS to 140 + 25 = 165, but a match cannot end on one. The next played deal ends it.
title: A capot means one more deal
score: {NS: 140, EW: 100}
deals:
  - hands:
      S: TC AC AD 7H 9H JH KH AH
      E: JC QC 9D 8H TH 9S JS KS
      N: 7C 8C 8D TD QD 7S 8S AS
      W: 9C KC 7D JD KD QH TS QS
    contract: hearts by S
    tricks:
      - AD 9D 8D JD
      - JH 8H TD QH
      - 9H TH QD 9C
      - KH JC 7S 7D
      - 7H 9S 7C KD
      - AC QC 8C KC
      - AH JS 8S TS
      - TC KS AS QS
    expect:
      raw: {NS: 252, EW: 0}
      score: {NS: 165, EW: 100}
      winner: none
  - hands:
      S: 9C QC 8H JH QH TS KS AS
      E: 7C AC 8D TD AD AH 7S JS
      N: 8C JC 9D JD 7H 9H TH 9S
      W: TC KC 7D QD KD KH 8S QS
    contract: spades by E
    tricks:
      - 7S 9S 8S AS
      - 7H KH 8H AH
      - 7C 8C KC QC
      - QS TS JS JC
      - AD 9D 7D KS
      - JH 8D TH TC
      - JD QD QH TD
      - AC 9H KD 9C
    expect:
      raw: {NS: 62, EW: 100}
      score: {NS: 171, EW: 110}
      winner: NS
