title: The higher tierce is annulled for naming its top card, so the lower one scores
house_rules: [BoastingAnnuls]
sketch: true
hands: {S: JC QC KC, E: 7S 8S 9S}
contract: hearts by S
tricks: [AD(tierce to K) 7D 8D 9D]
expect:
  declarations: {NS: 0, EW: 20}
  counts: [declaration_annulled seat=S kind=tierce times=1]
---
title: A boast after one's card annuls the declaration too
house_rules: [BoastingAnnuls]
sketch: true
hands: {S: JC QC KC}
contract: hearts by S
tricks: [AD 7D S:(tierce in clubs) 8D 9D]
expect:
  declarations: {NS: 0, EW: 0}
---
title: Only the declaration that was described is annulled
house_rules: [BoastingAnnuls]
sketch: true
hands: {S: JC QC KC 7S 8S 9S}
contract: hearts by S
tricks: [AD(tierce to K + tierce) 7D 8D 9D]
expect:
  declarations: {NS: 20, EW: 0}
---
title: After the comparison a player may say anything
house_rules: [BoastingAnnuls]
sketch: true
hands: {S: JC QC KC}
contract: hearts by S
tricks: [AD(tierce) 7D 8D 9D, S:(tierce to K)]
expect:
  declarations: {NS: 20, EW: 0}
  never: [declaration_annulled]
