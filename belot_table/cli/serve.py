"""`belot serve` starts the local web server, and opens it in a browser."""

import threading
from pathlib import Path

import click
from rich.text import Text

from ..support.language import spoken
from .options import FOLDER, Override, house_rule_option, pass_output
from .output import Output


@click.command()
@click.option("--port", default=8151, type=click.IntRange(0, 65535), help="0 takes any free one.")
@click.option(
    "--host",
    metavar="H",
    help="Listen on this address, for a phone on the same network. A token is then required.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--folder",
    type=FOLDER,
    help="Where games are kept. Your own settings folder if not given.",
)
@house_rule_option
@pass_output
def serve(
    output: Output,
    override: Override,
    port: int,
    host: str | None,
    no_browser: bool,
    folder: Path | None,
) -> None:
    """Open the table in a browser: ask about a deal, play with bots, or watch them."""
    import webbrowser

    from ..web.server.http_server import listen

    folder = folder or Path(click.get_app_dir("belot-table"))
    address, run = listen(host, port, folder, spoken(), override.house_rule_names)
    output.show([Text(address)])
    if not no_browser:
        # A browser that runs in the terminal would not return until it is closed.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    run()
