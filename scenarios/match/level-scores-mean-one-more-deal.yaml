# 145 + 10 and 149 + 6 are both 155. The next deal decides.
title: Level scores mean one more deal
score: {NS: 145, EW: 149}
deals:
  - hands:
      S: 7C 8C AC 9D QD 9H JH QS
      E: 9C TD 7H 8H TH QH 7S 9S
      N: TC QC KC 7D AD 8S KS AS
      W: JC 8D JD KD KH AH TS JS
    contract: hearts by S
    tricks:
      - JH 7H AS KH
      - QD TD AD JD
      - 8S JS QS 9S
      - 7C 9C KC JC
      - QC AH AC TH
      - TS 9H 7S KS
      - 9D 8H 7D 8D
      - QH TC KD 8C
    expect:
      raw: {NS: 100, EW: 62}
      score: {NS: 155, EW: 155}
      winner: none
  - hands:
      S: 9C KC 8D 8H JH QH QS AS
      E: TC AC KD TH KH AH JS KS
      N: 7C 8C QC 9D TD 7S 9S TS
      W: JC 7D JD QD AD 7H 9H 8S
    contract: spades by E
    tricks:
      - JS 7S 8S QS
      - TH TS 9H JH
      - TD AD 8D KD
      - 7D AS KH 9D
      - 8H AH 9S 7H
      - QC JC 9C TC
      - KS 8C JD KC
      - AC 7C QD QH
    expect:
      raw: {NS: 62, EW: 100}
      score: {NS: 161, EW: 165}
      winner: EW
