"""Rule on a deal that is only partly remembered, by treating it as a constraint problem.

The question is which results some whole deal could give, if it fits all that is remembered (the
`Memory`). There are far too many deals to list, so the method has four steps.

1. Model. A deal is a list of *variables*, such as "the card that East played to trick 3". Each has
a *domain*: the set of values that it may still have, held as a bit mask. The list of domains is
called a grid (`grid`). A memory may be read in a few ways, for instance under each contract, and
each "reading" is one problem with a grid of its own (`readings`, `known_tricks`).

2. Propagation. A *constraint* is a rule of the game or a remembered fact, written as a function
that removes impossible values from domains. Constraints are applied in turn until none removes any
more. They are in `play`, `all_different`, `belots`, `declarations` (with `announcements`) and
`card_points`. No constraint removes a value that a fitting deal has, so the true result is always
among the candidates that are left.

3. Search. Propagation may leave candidates that no deal gives. So for each candidate (`results`), a
backtracking search (`search`) looks for a whole deal, which is then played at a real table
(`examples`). A candidate is dropped only if the search shows that it has no deal.

4. Answer. `possible`, the entry point, lists the results with their `reasons`, and the `questions`
that would settle them. If no deal fits, `conflicts` finds the facts that clash. `descriptions` puts
remembered things into words.

All of this is plain Python, because it must also run in a browser.
"""
