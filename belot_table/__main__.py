"""Starts the `belot` command. It imports next to nothing until Ctrl-C is provided for."""

import os
import signal


def main() -> None:
    # An import may swallow a KeyboardInterrupt or turn it into another error, and there is
    # nothing to tidy up yet.
    usual = signal.getsignal(signal.SIGINT)
    if usual is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda number, _: os._exit(128 + number))
    from . import cli

    signal.signal(signal.SIGINT, usual)
    cli.main()


if __name__ == "__main__":
    main()
