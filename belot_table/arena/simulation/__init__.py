"""`belot simulate`: plays many single deals, to say how often things happen and what they are
worth.

A *question* fixes some cards and moves, and names the patterns to count. An *arm* is one of the
choices that it compares: a move to try, or a set of rules. Every arm is played on the same cards.

- `question` checks what is asked, and `uniform_deals` deals the cards that it leaves open.
  `deal_patterns` and their `subjects` are conditions that no single event could state.
- `table_play` plays an arm's deals at the event table. `kernel_play` plays them with the compiled
  `kernel_deals`, lists their events with `kernel_events`, and counts them with `kernel_patterns`.
  Both return what `played` describes. `kernel_tables` turns the kernel's rows into tables.
- `samples` plays a batch on every arm and sums it up, and `run` shares the batches out.
- `figures` turns the sums into each arm's figures, with the intervals of `intervals`.
"""
