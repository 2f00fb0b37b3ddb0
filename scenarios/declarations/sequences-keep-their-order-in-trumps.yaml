# Sequences run 7 8 9 10 J Q K A in every contract. J-9-A, the top three trumps, are not one.
title: Sequences keep their order in trumps
hands:
  S: 8C TC QD 9H JH AH QS AS
  E: 9C AC 8D TD KD TH QH TS
  N: 7C JC 7D JD 7S 9S JS KS
  W: QC KC 9D AD 7H 8H KH 8S
contract: hearts by S
tricks:
  - JH QH JC KH
expect:
  declarations: {NS: 0, EW: 0}
  never:
    - {event: declaration_announced}
