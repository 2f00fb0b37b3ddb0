"""Listeners hear a deal's events and answer with events. They apply the rules of the bonuses and
score.

`base` has the `Listener` class. Every deal has three listeners: `declarations`, `belots` and
`score`. `naming` matches a player's words to declarations, and `answers` checks who may give which
event. `house_rules` lets users' listeners change the rules, and `loader` finds them by name.
"""
