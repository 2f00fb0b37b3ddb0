"""A baseline, or "accepted file", lists a program's known differences, so that only new ones fail.

- `model` has the data of a baseline, and `files` reads and writes it.
- `migration` has all that is known of the files of earlier releases.
- `compare` holds a later check against a baseline, for `--accept`.
- `remarks` keeps a user's comments when the file is saved again.
"""
