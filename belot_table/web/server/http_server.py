"""This module opens the socket of `belot serve`, and runs the application on it with Waitress."""

import ipaddress
import logging
import socket
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NoReturn

import waitress.server

from ...bots.precompile import warm_up
from ...support.errors import BelotError, quoted
from ...support.language import _
from ...support.threads import in_background
from .app import create_app
from .guard import Guard, as_sent, kept_token
from .pages import MOST_BYTES
from .store import Store

# Past its own limit Waitress hangs up on the sender, who then sees no answer. So it takes in
# more than the application does, which refuses the excess in words.
_MOST_TAKEN_IN = 32 * MOST_BYTES


def listen(
    host: str | None, port: int, folder: Path, lang: str, house_rules: Iterable[str] = ()
) -> tuple[str, Callable[[], None]]:
    """Start to listen, and return the address to open and the loop that answers requests.

    Requests are taken in from now on, and wait until the loop is called.
    """
    store = Store(folder)
    guard = Guard() if host is None else Guard(kept_token(folder), host)
    app = create_app(store, guard, lang, house_rules=house_rules)
    bound = host.strip("[]") if host else "127.0.0.1"
    listener = _listener(bound, port)
    # Waitress would warn whenever a request waits for a thread, as some do while bots compile.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = waitress.server.create_server(
        app,
        sockets=[listener],
        threads=8,
        max_request_body_size=_MOST_TAKEN_IN,
    )

    def run() -> NoReturn:
        # If the compile fails, so will the page that needs a compiled bot, and that page says why.
        in_background(warm_up)
        server.run()
        raise KeyboardInterrupt  # Waitress swallows Ctrl-C, and returns for no other reason.

    ip_address, port = listener.getsockname()[:2]
    query = f"?token={guard.token}" if guard.token else ""
    return f"http://{_printed_host(bound, ip_address)}:{port}/{query}", run


def _listener(host: str, port: int) -> socket.socket:
    try:
        if ":" not in host:
            return socket.create_server((host, port))
        both = ipaddress.ip_address(host).is_unspecified and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=socket.AF_INET6, dualstack_ipv6=both)
    except (OSError, TypeError, ValueError) as error:
        template = _("can't listen on {host}, port {port}: {cause}; try another --port or --host")
        raise BelotError(template.format(host=quoted(host), port=port, cause=error)) from None


def _printed_host(host: str, ip_address: str) -> str:
    """Return a host name for the printed address, which the guard will let in."""
    if ipaddress.ip_address(ip_address).is_unspecified:
        return as_sent(socket.gethostname()) or "localhost"
    return f"[{ip_address}]" if ":" in ip_address else as_sent(host) or ip_address
