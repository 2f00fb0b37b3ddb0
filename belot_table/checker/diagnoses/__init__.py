"""The diagnoses say which rule a wrong answer breaks, and which bugs would give that answer.

Each module has the `Observation` classes of one subject. A bug is only a suspicion here, and
`checker/suspected_bugs.py` tests it against all the other answers. Baselines store the names of
symptoms and bugs, so those may not change, but their sentences may.

- `calls`, `play`, `turns`, `declarations`, `belots`, `sheets` and `endings` each cover a subject.
- `base` has the common classes, and `deals` reads facts from a deal's events.
- `facts` describes the example of a difference, and lists the items of a score.
"""
