"""This package checks a program by asking it thousands of questions, for `belot check-rules`.

- `verdict` is the entry point, and `check` asks stage by stage and infers the options.
- `kinds` has the types of question, each about a `positions.Position`.
- `generator` draws the questions, with `deal_builder`.
- `program` and `scope` deal with the program's process and its greeting.
- `interview` records the answers, and `knock_on` tells those that an earlier fault may spoil.
- `option_or_bug` tells the two apart, and `grade_answers` turns wrong answers into findings.
- `coverage` lists what was tested and what was not.
- `question_files` and `ask_again` serve `--ask`.
"""
