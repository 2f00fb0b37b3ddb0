# yaml-language-server: $schema=.belot-schema.json
#
# Try: belot replay deal.yaml
#      belot why deal.yaml
#      belot view deal.yaml -o deal.html
#
# Cards may be typed as TH, 10♥ or Д♥, and seats and bids in Bulgarian: Юг, пас, всичко коз.
title: South ruffs with the king, and the belot is gone
rules: arena  # or classic
dealer: S  # play goes S, E, N, W, so East speaks and leads first
hands:  # the first five cards are those held in the auction
  S: KS QS 7S JH KH TC 9C TH
  E: JC AC AH 8D KC 8H AD 9D
  N: TS QD JS QH 7H 8C TD 7D
  W: 7C QC 8S KD 9S AS 9H JD
bids: pass pass pass spades pass pass pass
tricks:  # each from its leader; the script may stop at any card
  - AD 7D JD KS(belot)
  - QS 9D TS AS
  - KD 7S 8D TD
  - KH AH QH 9H
  - JC 8C QC 9C
  - 9S TH 8H JS
  - QD 8S TC AC
  - 7C JH KC 7H
expect:  # optional
  outcome: inside
  events:
    - {event: belot_lost, seat: S, trick: 1, reason: ruffed}
