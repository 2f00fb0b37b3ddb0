"""The socket, the web server, and the address to open."""

import ipaddress
import logging
import socket
from collections.abc import Callable
from pathlib import Path

import waitress.server

from ..errors import BelotError, quoted
from ..language import _
from .app import MOST_BYTES, create_app
from .guard import Guard, kept_token
from .store import Store


def listen(host: str | None, port: int, folder: Path, lang: str) -> tuple[str, Callable[[], None]]:
    """The address, at which requests are already taken in, and the loop that answers them."""
    store = Store(folder)
    guard = Guard() if host is None else Guard(kept_token(folder), host)
    bound = host or "127.0.0.1"
    try:
        family = socket.AF_INET6 if ":" in bound else socket.AF_INET
        listener = socket.create_server((bound, port), family=family)
    except (OSError, TypeError) as error:
        template = _("can't listen on {host}, port {port}: {cause}; try another --port or --host")
        raise BelotError(template.format(host=quoted(bound), port=port, cause=error)) from None
    # Waitress would warn whenever a request waits for a thread, as some do while bots compile.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = waitress.server.create_server(
        create_app(store, guard, lang),
        sockets=[listener],
        threads=8,
        max_request_body_size=MOST_BYTES,
    )
    number, port = listener.getsockname()[:2]
    name = socket.gethostname() if ipaddress.ip_address(number).is_unspecified else bound
    query = f"?token={guard.token}" if guard.token else ""
    return f"http://{f'[{name}]' if ':' in name else name}:{port}/{query}", server.run
