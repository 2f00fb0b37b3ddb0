format: 1
title: 'Game 2 of seed 1: NS random, EW moody_bot.py:Moody'
rules: arena
dealer: W
deals:
  - hands:
      S: TD KD QH KH 9S 9C JD JH
      E: AC 7D 7S TS KS 7C JC TH
      N: QD 8H AH 8S JS TC QC QS
      W: 8C KC 8D AD AS 9D 7H 9H
    bids: no-trumps pass pass pass
    tricks:
      - JH TH 8H 7H
      - 7C QC 8C 9C
      - 8S AS 9S 7S
      - KC TD JC TC
      - QS 8D QH TS
      - AC JS 9D KH
      - 7D QD AD JD
      - 9H KD KS AH
    expect:
      outcome: inside
      declarations: {NS: 0, EW: 0}
      belots: {NS: 0, EW: 0}
      raw: {NS: 116, EW: 144}
      points: {NS: 0, EW: 26}
      hanging: 0
      score: {NS: 0, EW: 26}
  - hands:
      S: 8C TD AD TS JS KC 8D AH
      E: QC AC 7H 9H 7S 7C TH QH
      N: 7D 9D JH 9S QS 9C JD 8S
      W: TC 8H KH KS AS JC QD KD
    bids: pass pass pass spades pass pass pass
    tricks:
      - 7C 9C TC 8C
      - JC KC QC JH
      - 8D 7S 7D QD
      - AC QS KS TS
      - JS 7H 9S AS
      - AD 9H JD KD
      - TD TH 9D 8H
      - AH QH 8S KH
    expect:
      outcome: made
      declarations: {NS: 0, EW: 0}
      belots: {NS: 0, EW: 0}
      raw: {NS: 149, EW: 13}
      points: {NS: 15, EW: 1}
      hanging: 0
      score: {NS: 15, EW: 27}
  - hands:
      S: KD QH KH 7S AS KC 8D 7H
      E: TC AC TD 8S QS JC QC JD
      N: 7C 9D AD 9H 9S 8H AH TS
      W: 8C 9C 7D QD JS TH JH KS
    bids: hearts pass pass pass
    tricks:
      - 9S JS AS 8S
      - KC TC 7C 8C
      - JC 8H 9C 8D
      - TS KS 7S QS
      - AH JH 7H QC
      - 7D KD TD 9D
      - AC 9H QD KH
      - AD TH QH JD
    expect:
      outcome: inside
      declarations: {NS: 0, EW: 20}
      belots: {NS: 0, EW: 0}
      raw: {NS: 64, EW: 118}
      points: {NS: 0, EW: 18}
      hanging: 0
      score: {NS: 15, EW: 45}
  - hands:
      S: 7C 8C 9D JD 9H 9C AD 8S
      E: 8D JH QH 9S KS KD TH KH
      N: TC KC 8H TS QS AC 7H 7S
      W: JC QC QD AH AS 7D TD JS
    bids: pass hearts pass pass pass
    tricks:
      - JC 7C 8D KC
      - TS JS 8S 9S
      - TC QC 9C TH
      - KD 8H 7D 9D
      - AC AH 8C JH
      - QH 7H TD 9H
      - AD KH QS QD
      - KS 7S AS JD
    expect:
      outcome: inside
      declarations: {NS: 0, EW: 50}
      belots: {NS: 0, EW: 20}
      raw: {NS: 49, EW: 183}
      points: {NS: 0, EW: 23}
      hanging: 0
      score: {NS: 15, EW: 68}
  - hands:
      S: 7C KD 7H 8S QS 7D QH JS
      E: 9D 8H JH AH 9S 8C JC TS
      N: 9C 8D TD JD 9H TC AC QD
      W: QC KC AD KH KS TH 7S AS
    bids: pass pass pass pass
    expect:
      outcome: passed
  - hands:
      S: 9C 9D JD 8H KH TD 7H JS
      E: QC AD 9S KS AS KD 9H AH
      N: 8C KC AC 7D QH JC TH 7S
      W: 7C TC JH TS QS 8D QD 8S
    bids: pass pass pass hearts pass pass pass
    tricks:
      - QC KC 7C 9C
      - JC TC 8H 9H
      - KD 7D 8D TD
      - JD AD QH QD
      - TH JH KH AH
      - 8S JS 9S 7S
      - 7H KS AC TS
      - 9D AS 8C QS
    expect:
      outcome: made
      declarations: {NS: 20, EW: 0}
      belots: {NS: 0, EW: 0}
      raw: {NS: 111, EW: 71}
      points: {NS: 11, EW: 7}
      hanging: 0
      score: {NS: 26, EW: 75}
  - hands:
      S: 7C 9H JH QH KH KC AC 9S
      E: 8C TC 8D 8S TS KD 7H TH
      N: TD 8H AH JS AS 9C JD QD
      W: JC 7D AD QS KS QC 9D 7S
    bids: pass pass pass pass
    expect:
      outcome: passed
  - hands:
      S: 9C TC JD KD AS 7C JC QS
      E: 7D 8D 9D TD JH AD 9H 9S
      N: 8C QD 7H JS KS QC TH TS
      W: KC 8H AH 7S 8S AC QH KH
    bids: pass pass pass pass
    expect:
      outcome: passed
  - hands:
      S: 7C QC 8D 8H AS AD 9H TS
      E: 8C 9D 7S 8S KS JD TH 9S
      N: 9C QD KD JH AH TC AC 7D
      W: KC TD QH KH QS JC 7H JS
    bids: pass pass pass pass
    expect:
      outcome: passed
  - hands:
      S: 7C AC 9D JH 8S TH QH KH
      E: 8C TC KC 9S KS QC 7H TS
      N: 9C 7D TD 7S JS QD AD QS
      W: JC 8H 9H AH AS 8D JD KD
    bids: pass pass pass pass
    expect:
      outcome: passed
  - hands:
      S: 7C QC JD KH AH JC AD TH
      E: 8D QH 9S QS AS TC QD 7S
      N: KC AC 7D TD KS 8C KD 7H
      W: 9C 9D JH TS JS 8H 9H 8S
    bids: pass all-trumps contra pass pass recontra pass pass pass
    tricks:
      - AC 9C JC TC
      - AH QH 7H 9H
      - 9D JD 8D 7D
      - 7C QD KC 8H
      - KD JH AD 7S
      - KH 9S 8C 8S
      - TH QS TD TS
      - QC AS KS JS
    expect:
      outcome: inside
      declarations: {NS: 0, EW: 0}
      belots: {NS: 0, EW: 0}
      raw: {NS: 230, EW: 28}
      points: {NS: 104, EW: 0}
      hanging: 0
      score: {NS: 130, EW: 75}
  - hands:
      S: TC 7D JH 8S JS TD KD TS
      E: 9D AD KH AH 9S 8D TH KS
      N: 8C JC QD 8H QS QC JD 7H
      W: 9C KC 9H QH 7S 7C AC AS
    bids: pass pass pass pass
    expect:
      outcome: passed
  - hands:
      S: TC JC KD JH KH JD 7S AS
      E: AD TH 8S 9S JS 7C QC TS
      N: 8C AC 7H 8H QH TD QD 9H
      W: 9C KC 8D QS KS 7D 9D AH
    bids: pass pass pass pass
    expect:
      outcome: passed
  - hands:
      S: QD TH KH 7S KS JC TD JD
      E: QC KC 9D JH AH 9C 7H 8H
      N: 8C AC KD AD 9S 9H 8S JS
      W: 7D 8D QH TS AS 7C TC QS
    bids: pass pass pass spades pass pass pass
    tricks:
      - 9C 8C 7C JC
      - JD 9D KD 7D
      - 8S TS 7S QC
      - TC KS KC AC
      - TH 7H 9H QH
      - TD 8H AD 8D
      - JS QS QD JH
      - 9S AS KH AH
    expect:
      outcome: made
      declarations: {NS: 20, EW: 0}
      belots: {NS: 0, EW: 0}
      raw: {NS: 169, EW: 13}
      points: {NS: 17, EW: 1}
      hanging: 0
      score: {NS: 147, EW: 76}
  - hands:
      S: 9C JC AH 8S AS 9D 8H TH
      E: 8D 7H QH QS KS 8C TC TS
      N: KC 7D AD JH KH TD KD 7S
      W: 7C QC AC JD QD 9H 9S JS
    bids: pass pass pass pass
    expect:
      outcome: passed
  - hands:
      S: 9D QD KD TH AH 8C 9H JS
      E: TC KC 8D JD 8S JC AC JH
      N: 7C 7D TD 7S TS AD 8H QS
      W: 9C 7H KH 9S KS QC QH AS
    bids: pass pass pass pass
    expect:
      outcome: passed
  - hands:
      S: 7C JC 8D TD KS AC 7H 8H
      E: KC 9D QH KH AH 7D JD TH
      N: 8C KD AD JH TS 9C TC AS
      W: QD 9H 7S 8S 9S QC JS QS
    bids: no-trumps pass pass pass
    tricks:
      - 8H TH JH 9H
      - KC 8C QC 7C
      - 7D AD QD 8D
      - 9C 7S AC 9D
      - 7H QH AS 8S
      - JD KD 9S TD
      - KS KH TS JS
      - TC QS JC AH
    expect:
      outcome: made
      declarations: {NS: 0, EW: 0}
      belots: {NS: 0, EW: 0}
      raw: {NS: 194, EW: 66}
      points: {NS: 19, EW: 7}
      hanging: 0
      score: {NS: 166, EW: 83}
      winner: NS
