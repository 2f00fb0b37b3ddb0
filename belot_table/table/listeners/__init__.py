"""Listeners hear a deal's events and answer with events. They apply the rules of the bonuses and
score.

`base` has the `Listener` class. Every deal has three listeners: `declarations`, `belots` and
`score`. `naming` matches a player's words to declarations, and `answers` checks who may give which
event, and `decisions` what a subclass of a tracker overrides. `house_rules` lets users' listeners
change the rules, and `loader` finds them by name.
`attribute_values` copies a listener's state, for a trace.
"""
