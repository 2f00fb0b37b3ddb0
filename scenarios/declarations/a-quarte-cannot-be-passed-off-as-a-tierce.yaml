# South calls 9-10-J-Q of spades a tierce. That is refused, and the quarte was never named.
title: A quarte cannot be passed off as a tierce
hands:
  S: 9C AC JD 7S 9S TS JS QS
  E: 8D TD KD 8H 9H JH QH AH
  N: 8C QC KC 7D 9D QD 7H 8S
  W: 7C TC JC AD TH KH KS AS
contract: hearts by S
tricks:
  - 7S(tierce) QH 8S KS
expect:
  declarations: {NS: 0, EW: 0}
  events:
    - {event: claim_refused, seat: S, claim: tierce, trick: 1, reason: not_held}
    - {event: declaration_withheld, seat: S, kind: quarte}
  never:
    - {event: declaration_announced}
