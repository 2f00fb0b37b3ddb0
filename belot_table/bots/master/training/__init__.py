"""This package trains `master`. It needs the extra `train`, and is not public API.

The network plays deals, its likely moves are rolled out on the same cards, and it learns how much
better one move did than another. Calls and cards are learned in two stages that run side by side.

- `trainer` runs the stages and writes the files, and `stages` takes the steps of one stage.
- `deals` plays the training deals in compiled code, among the players that `seats` picks.
- `models` has the PyTorch models and their losses.
- `win_table` works out the table of win probabilities.

In a clone, these commands train `master` further:

    pip install ".[train]"
    python -m belot_table.bots.master.training -o run \\
        --start belot_table/bots/master --steps 8000 --seed 2
    cp run/*.npz belot_table/bots/master/

They made the shipped weights, starting from the weights of commit e2a0ea4. That earlier training
took 30,000 steps, with seed 1 and no `--start`. `expert`'s weights are frozen. They were made at
commit 3f5c44e by `python -m belot_table.bots.training --seed 1`.
"""
