title: A tierce that is named before the first trick ends scores
house_rules: [LateDeclarations]
sketch: true
hands: {S: 7C 8C 9C}
contract: hearts by S
tricks: [AD(silent) 7D 8D S:(tierce) 9D]
expect:
  declarations: {NS: 20, EW: 0}
  never: [declaration_withheld, claim_refused]
---
title: A tierce that is never named is withheld at the trick's last card
house_rules: [LateDeclarations]
sketch: true
hands: {S: 7C 8C 9C}
contract: hearts by S
tricks: [AD(silent) 7D 8D 9D, S:(tierce)]
expect:
  declarations: {NS: 0, EW: 0}
  events:
    - card_played card=9D
    - declaration_withheld seat=S trick=1
    - trick_won trick=1
    - claim_refused seat=S reason=too_late
---
title: A player who has yet to play must speak with the card
house_rules: [LateDeclarations]
sketch: true
hands: {N: 7C 8C 9C}
contract: hearts by S
tricks: [AD N:(tierce) 7D 8D(silent) 9D]
expect:
  declarations: {NS: 0, EW: 0}
  events: [claim_refused seat=N reason=no_card]
