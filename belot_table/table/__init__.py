"""The table runs a deal: a state machine takes the moves and emits events, and listeners rule on
them.

Users hold a `deal` or a `match`, and a seat sees a `view`. Inside a deal, `legality` checks each
move, `machine` has the states and transitions, and `flow` carries them out. The `events` (with
their `records`) go through the `log` to the `listeners`, and afterwards to users' `observers`.

`hands` deals the cards, and `sheet` holds a deal's score. `totals` and `written` stand for deals
that are known only by their figures. `snapshots` and `stored_moves` store a match. `inspection`,
`listener_state` and `lenient_replay` give the other packages a closer look, and `recorder` records
a deal for a trace. `rule_errors` tells where a house rule failed. `notation` reads and names cards,
seats, calls and moves.
"""
