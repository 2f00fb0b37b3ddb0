"""This package finds which options a program plays by.

A clue is the set of all the rules under which one part of a deal goes as the program says.

- `rule_sets` holds such sets compactly, and `search` finds the rules that most clues allow.
- `clues` takes the clues from a scenario, with the help of `given` and `replayer`.
- `fixes` finds the options that make one failing scenario pass. `trials` does so by plain replays,
  for a house rule or for a scenario that `limits` keeps out of a verdict.
"""
