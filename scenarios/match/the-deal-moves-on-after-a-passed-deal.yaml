# West deals and all pass. South deals next, so East speaks first.
title: The deal moves on after a passed deal
deals:
  - hands:
      S: 8C AC 9D TD JH QH 9S TS
      E: JC KC 8D QD 9H JS KS AS
      N: 7C JD KD AD TH KH 8S QS
      W: 9C TC QC 7D 7H 8H AH 7S
    bids: pass pass pass pass
    expect:
      outcome: passed
  - hands:
      S: QC 8D TD AD 8H 9H JH KH
      E: TC JC QD TH AH TS JS KS
      N: 8C 9C KC 7D 9D 9S QS AS
      W: 7C AC JD KD 7H QH 7S 8S
    bids: hearts pass pass pass
    expect:
      events:
        - {event: contract_set, contract: hearts, declarer: E, multiplier: 1}
