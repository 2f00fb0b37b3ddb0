# East's four jacks are 200, which is more than all 162 card points, however the cards are played.
title: The defenders' four jacks put us inside
sketch: true
hands: {E: JC JD JH JS}
contract: hearts by S
finish: novice
expect: {outcome: inside, declarations: {NS: 0, EW: 200}}
