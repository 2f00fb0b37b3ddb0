from importlib.util import find_spec
from pathlib import Path

import click

from ....errors import BelotError

STEPS = 30_000


@click.command()
@click.option("-o", "folder", type=click.Path(file_okay=False, path_type=Path), required=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--steps", type=click.IntRange(1), default=STEPS, show_default=True)
def main(folder: Path, seed: int, steps: int) -> None:
    """Train `master`, and write its weights and tables in a folder. Run it again to resume."""
    if not find_spec("torch"):
        raise click.ClickException('training needs PyTorch; install it with pip install ".[train]"')
    from .trainer import Training

    folder.mkdir(parents=True, exist_ok=True)
    try:
        run = Training(folder, seed, steps)
    except BelotError as error:
        raise click.ClickException(str(error)) from None
    with click.progressbar(run.train(), steps - run.step) as progress:
        for _ in progress:
            pass


if __name__ == "__main__":
    main()
