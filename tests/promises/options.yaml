format: 1
title: 'Game 2 of seed 1: NS random, EW novice'
rules: {profile: arena, rounding: nearest}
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
      - 8D TD 7D QD
      - QH JC AH 9H
      - QS 9D KH KS
      - TS JS KC JD
      - AC TC AD KD
    expect:
      outcome: inside
      declarations: {NS: 0, EW: 0}
      belots: {NS: 0, EW: 0}
      raw: {NS: 64, EW: 196}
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
      - 7C 9C JC 8C
      - 8H AH 7H JH
      - KC QC 7D TC
      - QD TD 7S JD
      - 9H QS KH JS
      - AD QH 9D KD
      - 8D TH 8S KS
      - AS TS AC 9S
    expect:
      outcome: made
      declarations: {NS: 0, EW: 0}
      belots: {NS: 0, EW: 0}
      raw: {NS: 114, EW: 48}
      points: {NS: 11, EW: 5}
      hanging: 0
      score: {NS: 11, EW: 31}
  - hands:
      S: KD QH KH 7S AS KC 8D 7H
      E: TC AC TD 8S QS JC QC JD
      N: 7C 9D AD 9H 9S 8H AH TS
      W: 8C 9C 7D QD JS TH JH KS
    bids: hearts pass pass pass
    tricks:
      - 9S JS AS 8S
      - KC JC 7C 8C
      - 8D JD 9D 7D
      - QC AH 9C KH
      - TS KS 7S QS
      - AD QD KD TD
      - 8H TH QH TC
      - JH 7H AC 9H
    expect:
      outcome: inside
      declarations: {NS: 0, EW: 20}
      belots: {NS: 0, EW: 0}
      raw: {NS: 82, EW: 100}
      points: {NS: 0, EW: 18}
      hanging: 0
      score: {NS: 11, EW: 49}
  - hands:
      S: 7C 8C 9D JD 9H 9C AD 8S
      E: 8D JH QH 9S KS KD TH KH
      N: TC KC 8H TS QS AC 7H 7S
      W: JC QC QD AH AS 7D TD JS
    bids: pass hearts pass pass pass
    tricks:
      - 7D 9D 8D 8H
      - TS JS 8S 9S
      - TC JC 9C QH
      - KD 7H QD JD
      - KC QC 8C KH
      - KS 7S AS 9H
      - AD TH QS TD
      - JH AC AH 7C
    expect:
      outcome: inside
      declarations: {NS: 0, EW: 50}
      belots: {NS: 0, EW: 0}
      raw: {NS: 50, EW: 162}
      points: {NS: 0, EW: 21}
      hanging: 0
      score: {NS: 11, EW: 70}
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
      - 9S 7S 8S JS
      - KH AH TH JH
      - 7C 9C QC JC
      - KD 7D 8D TD
      - JD AD QH QD
      - 8C TC 7H 9H
      - KS AC QS 8H
      - 9D AS KC TS
    expect:
      outcome: made
      declarations: {NS: 20, EW: 0}
      belots: {NS: 0, EW: 0}
      raw: {NS: 108, EW: 74}
      points: {NS: 11, EW: 7}
      hanging: 0
      score: {NS: 22, EW: 77}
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
    bids: pass pass diamonds pass pass pass
    tricks:
      - 7S AS 9S TS
      - QS 7D KS 8S
      - 9H TH 8H 7C
      - QC KC JC JH
      - QH JD 8D 7H
      - TC TD 8C AC
      - AD QD KH KD
      - 9D JS AH 9C
    expect:
      outcome: made
      declarations: {NS: 0, EW: 70}
      belots: {NS: 0, EW: 0}
      raw: {NS: 54, EW: 178}
      points: {NS: 5, EW: 18}
      hanging: 0
      score: {NS: 27, EW: 95}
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
    bids: pass pass pass pass
    expect:
      outcome: passed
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
      - 7H 9H QH TH
      - 7S 8H 9S QS
      - AC 7C JC 9C
      - JS TS KS 9D
      - KD 7D JD JH
      - AD 8D TD QC
      - 8S AS KH KC
      - TC QD AH 8C
    expect:
      outcome: made
      declarations: {NS: 20, EW: 0}
      belots: {NS: 0, EW: 0}
      raw: {NS: 129, EW: 53}
      points: {NS: 13, EW: 5}
      hanging: 0
      score: {NS: 40, EW: 100}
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
      - KS 7D AS 7S
      - JH 9H 8H QH
      - 9D AD QD TD
      - TS 8S AC JD
      - 9C QC 7C KC
      - KH 8C 9S 7H
      - TH KD JS JC
      - AH TC QS 8D
    expect:
      outcome: inside
      declarations: {NS: 0, EW: 0}
      belots: {NS: 0, EW: 0}
      raw: {NS: 124, EW: 136}
      points: {NS: 0, EW: 26}
      hanging: 0
      score: {NS: 40, EW: 126}
  - hands:
      S: KC KD JH 9S JS JC 9H QS
      E: 9C TH QH 8S TS QD KH KS
      N: 8C 7D 9D 8H AS AC JD 7H
      W: TC QC TD AH 7S 7C 8D AD
    bids: pass pass pass pass
    expect:
      outcome: passed
  - hands:
      S: 9D JD JH 8S TS 9H 7S KS
      E: 7C 8C QC 7D TH KH AH JS
      N: TC QD KD 7H 8H AC 8D AD
      W: 9C JC KC QH QS TD 9S AS
    bids: pass pass pass pass
    expect:
      outcome: passed
  - hands:
      S: TC AC 7H TH 9S QC TD AS
      E: 8C KD AD 9H TS 7C KH JS
      N: 7D 8D JD 8H AH 9C QD 7S
      W: KC JH QH QS KS JC 9D 8S
    bids: pass no-trumps pass pass pass
    tricks:
      - 8S 9S JS 7S
      - 7C 9C JC TC
      - QC 8C AH KC
      - 9D TD KD QD
      - 7H 9H 8H JH
      - QH TH KH JD
      - AC TS 8D QS
      - AS AD 7D KS
    expect:
      outcome: made
      declarations: {NS: 0, EW: 0}
      belots: {NS: 0, EW: 0}
      raw: {NS: 216, EW: 44}
      points: {NS: 22, EW: 4}
      hanging: 0
      score: {NS: 62, EW: 130}
  - hands:
      S: JD QD AH 9S QS 7C 8C KC
      E: KD 7H QH KS AS AC TH JH
      N: TC AD 8H KH 8S 9C QC 7D
      W: 8D 9D TD 7S TS JC 9H JS
    bids: pass pass no-trumps pass pass pass
    tricks:
      - QD KD 7D 8D
      - 7H 8H 9H AH
      - JD JH AD 9D
      - 9C JC KC AC
      - QH KH 7S 8C
      - 8S JS QS KS
      - TH QC TD 9S
      - AS TC TS 7C
    expect:
      outcome: inside
      declarations: {NS: 0, EW: 0}
      belots: {NS: 0, EW: 0}
      raw: {NS: 66, EW: 194}
      points: {NS: 0, EW: 26}
      hanging: 0
      score: {NS: 62, EW: 156}
      winner: EW
