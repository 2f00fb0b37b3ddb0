# Whichever of the two cards is played first settles the belot.
title: The queen may come first
hands:
  S: 7C 9C TC AC 7D QH KH JS
  E: 8D JD 8H 9H AH 9S QS KS
  N: 8C JC KC TD KD TH JH TS
  W: QC 9D QD AD 7H 7S 8S AS
contract: hearts by S
tricks:
  - QH
expect:
  belots: {NS: 20, EW: 0}
  events:
    - {event: card_played, seat: S, card: QH}
    - {event: belot_announced, seat: S, suit: hearts, trick: 1}
