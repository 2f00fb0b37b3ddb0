from pathlib import Path

import click

from ..features import LAYOUT
from .trainer import STEPS, first_weights, train


@click.command()
@click.option("-o", "output", type=click.Path(dir_okay=False, path_type=Path), required=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--steps", type=click.IntRange(1), default=STEPS, show_default=True)
def main(output: Path, seed: int, steps: int) -> None:
    """Train the network of `expert` from random weights, and write it as a .npz file."""
    weights = first_weights(seed)
    with click.progressbar(train(weights, seed, steps), steps) as progress:
        for step in progress:
            if step % 1000 == 1 or step == steps:
                LAYOUT.save(weights, output)


main()
