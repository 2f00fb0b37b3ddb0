"""Advice for players: a hint for the seat in turn, and the mistakes of a game that was played.

The values of moves come from an adviser, a bot such as `master` that plays out sampled deals. The
public names are in `belot_table.debug`.

- `hints` values each legal move of the seat in turn.
- `analysis` marks the calls and cards that cost points, and `lost_bonuses` the declarations and
  belots that were lost. `marks` has the classes of those marks, and `mistake_order` ranks them.
- `losses` adds the marks up over the games of a stored run, and `habits` groups them by lesson.
- `lessons` says in a player's words why a move is good or bad.
"""
