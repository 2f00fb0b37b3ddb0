"""The generator draws the questions of `belot check-rules` from a seed.

The questions probe each side of each rule, and cover small subjects completely, such as each card's
value. The seed chooses the rest of each deal. Baselines know the questions by their digests, so a
change to any draw needs a new `EDITION` in `verdict.py`.

`auctions`, `play`, `totals`, `bonuses` and `scores` each draw the questions on one subject, and
`choices` has the random choices that they share.
"""
