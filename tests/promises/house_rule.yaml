format: 1
title: 'Game 9 of seed 1: NS novice, EW random'
rules: {profile: arena, rounding: nearest}
house_rules: [FirstToForty]
dealer: W
deals:
  - hands:
      S: QH 7S 8S TS QS 8C TC KS
      E: 9C QC 8H JH AH KC KD AS
      N: AC 8D 9D 9S JS 7D AD 9H
      W: 7C JC JD QD TH TD 7H KH
    bids: spades pass pass all-trumps pass pass pass
    tricks:
      - 7S AS 9S JC
      - 7D QD 8C KD
      - AH 9H 7H QH
      - 8D JD 8S 8H
      - TD QS QC AD
      - AC 7C TC 9C
      - JH 9D KH KS
      - KC JS TH TS
    expect:
      outcome: made
      declarations: {NS: 0, EW: 20}
      belots: {NS: 0, EW: 0}
      raw: {NS: 100, EW: 178}
      points: {NS: 10, EW: 18}
      hanging: 0
      score: {NS: 10, EW: 18}
  - hands:
      S: AC TD KD 8S TS JC JD KH
      E: TC 7D 8D 8H AH 7C KS AS
      N: 8C 9D AD 9S QS 7H JH 7S
      W: 9C QC KC 9H QH QD TH JS
    bids: pass pass pass pass
    expect:
      outcome: passed
  - hands:
      S: QD AH 7S 9S JS JD 8H 9H
      E: 9C KC 7D KD JH TC 8D QS
      N: 7C 9D 7H 8S AS JC AD TS
      W: 8C TD TH KH KS QC AC QH
    bids: pass pass pass spades pass pass pass
    tricks:
      - 7C AC 7S KC
      - 8H JH 7H TH
      - QH 9H QS TS
      - 9D TD JD 7D
      - KH AH TC JC
      - QD KD AD KS
      - 8C 9S 9C 8S
      - JS 8D AS QC
    expect:
      outcome: inside
      declarations: {NS: 0, EW: 0}
      belots: {NS: 0, EW: 0}
      raw: {NS: 116, EW: 46}
      points: {NS: 16, EW: 0}
      hanging: 0
      score: {NS: 26, EW: 18}
  - hands:
      S: 9D JD 7S JS AS AD 7H TS
      E: QC JH QH 9S QS TC KC TD
      N: AC 8D TH 8S KS 8C 9H AH
      W: 9C JC QD 8H KH 7C 7D KD
    bids: pass pass spades pass pass pass
    tricks:
      - 9C 7S KC 8C
      - 7H QH 9H KH
      - 7C TS TC AC
      - 9D TD 8D QD
      - 9S 8S 8H JS
      - JD QS KS 7D
      - TH KD AD JH
      - AH JC AS QC
    expect:
      outcome: inside
      declarations: {NS: 0, EW: 0}
      belots: {NS: 0, EW: 0}
      raw: {NS: 142, EW: 20}
      points: {NS: 16, EW: 0}
      hanging: 0
      score: {NS: 42, EW: 18}
      winner: NS
