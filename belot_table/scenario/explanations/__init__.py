"""Sentences that tell what happened in a deal and why, in the current language.

`rulings.explain` is the entry point, and `narration` gives each event one sentence. The reasons
come from `claims` (belots and announcements), `contests` (the comparison), `arithmetic` (the score)
and `turning_points` (what changed the outcome). `house_rulings` explains what a house rule gave,
and `caveats` warns where a ruling rests on less than a whole deal.
"""
