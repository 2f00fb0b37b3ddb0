# Two deals at 81 : 81 hang 8 each, and a passed deal leaves them be. NS then make 100 : 62, and
# write 10 + 16 = 26.
title: Hanging points pile up until a deal is decided
deals:
  - hands:
      S: 8C JC 7D 9D 7H 9H QS KS
      E: 9C TC KC TH KH 7S 9S TS
      N: QC AC 8D JD KD AD 8H AS
      W: 7C TD QD JH QH AH 8S JS
    contract: hearts by S
    tricks:
      - JC 9C QC 7C
      - JD TD 9D TS
      - JS QS 9S AS
      - 8H JH 7H KH
      - QH 9H TH AD
      - 7D 7S 8D QD
      - AH 8C TC AC
      - 8S KS KC KD
    expect:
      outcome: hanging
      raw: {NS: 81, EW: 81}
      hanging: 8
      score: {NS: 0, EW: 8}
  - hands:
      S: TC QC JD QD 9H TH AH TS
      E: 9C KC 9D KD AD QH 8S 9S
      N: 7C AC 7D 8D TD 7H JH QS
      W: 8C JC 8H KH 7S JS KS AS
    contract: spades by E
    tricks:
      - 9S QS JS TS
      - 8C TC KC AC
      - 8D KS JD KD
      - JC QC 9C 7C
      - QD 9D 7D 7S
      - AS 9H 8S TD
      - 8H TH QH 7H
      - AH AD JH KH
    expect:
      outcome: hanging
      raw: {NS: 81, EW: 81}
      hanging: 16
      score: {NS: 8, EW: 8}
  - hands:
      S: 9C QC 8D TD QD AH 7S QS
      E: 8C KC AC 7H 8H TH QH AS
      N: 7C JC 7D KD 9H JH 8S TS
      W: TC 9D JD AD KH 9S JS KS
    bids: pass pass pass pass
    expect:
      outcome: passed
      hanging: 16
      score: {NS: 8, EW: 8}
  - hands:
      S: 7C JC KC TD QD AD 9S JS
      E: 8C 7D 8D 8H JH KH AH TS
      N: QC JD TH QH 7S 8S KS AS
      W: 9C TC AC 9D KD 7H 9H QS
    contract: clubs by N
    tricks:
      - 9D QD 8D JD
      - 9S TS KS QS
      - 7D QC KD AD
      - AS AC JS KH
      - 9C JC 8C 8S
      - KC 8H QH TC
      - 7H 7C JH TH
      - TD AH 7S 9H
    expect:
      outcome: made
      raw: {NS: 100, EW: 62}
      points: {NS: 26, EW: 6}
      hanging: 0
      score: {NS: 34, EW: 14}
