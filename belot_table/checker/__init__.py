"""The checker finds out which rules another Belot program plays, and where it is wrong under any.

It either asks the program (`questions`, for `belot check-rules`) or reads the games that it has
exported (`exports`, for `belot why`). Both ways take the same steps, and none is public API:

- `fitting` finds the options that explain the most of what the program does.
- `diagnoses` describes each wrong answer, and `traits` describes its situation.
- `group_cases` gathers the wrong answers into `findings`, with `suspected_bugs` and `conditions`.
- `baseline` sets aside the differences that the developer has accepted.
- `verdict` puts the result together.

The package has a few words of its own:

- A figure is one thing that a program gives, such as `points`, `winner` or the `legal` moves.
- A case is one wrong figure, and a finding is a group of cases that the verdict lists as one.
- A trait is a fact about a deal or a move, such as "under contra". A condition is a few traits.
- A symptom describes a wrong answer, and a suspected bug is a wrong rule that would give it.
"""
