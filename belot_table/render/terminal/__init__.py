"""What the commands print, as lines of Rich's `Text`. Nothing here prints, or reads markup.

- `deals` shows one deal, `replays` the replay of a scenario, and `positions` the debugger's
  position. `traces` shows what the machine and the listeners did.
- `explanations` shows rulings and options, `differences` what differs between two sides, and
  `verdicts` the checker's verdict.
- `solutions` shows the solver's answers, `analyses` hints and mistakes, and `losses` the analysis
  of a stored run.
- `matches` shows matches, tournaments and the checks of a bot.
- `tables` lines up columns for the others.
"""
