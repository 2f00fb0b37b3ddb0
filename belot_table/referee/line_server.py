"""The main loop of `belot referee`, which gives each line one answer, whatever the line holds.

No error stops the loop. Each becomes a refusal that names no hidden card.
"""

import json
import logging
from collections.abc import Iterator
from typing import IO, Any

from ..bots.base import BotError
from ..support.errors import describe, listed
from ..table.listeners.base import Listener
from ..table.snapshots import BadState
from .answers import Referee, refusing
from .messages import Reason, Refusal, Refused
from .requests import checked_request, parse_line, read_lines

_log = logging.getLogger(__name__.partition(".")[0])


def serve(
    requests: IO[bytes], house_rules: tuple[type[Listener], ...] = ()
) -> Iterator[dict[str, Any]]:
    referee = Referee(house_rules)
    for line in read_lines(requests):
        yield answer_to(line, referee)


def answer_to(line: bytes | None, referee: Referee) -> dict[str, Any]:
    """Return the answer or the refusal for one line. None stands for a line that is too long."""
    id_field = {}
    try:
        message = parse_line(line)
        id_field = {"id": message["id"]} if "id" in message else {}
        with refusing(Reason.BAD_REQUEST):
            request = checked_request(message)
        answer: dict[str, Any] = getattr(referee, request["type"])(request)
        if referee.house_rules:  # a house rule's event may hold what JSON can't
            json.dumps(answer, allow_nan=False)
    except Exception as error:
        refused = error if isinstance(error, Refused) else _without_secrets(error, referee)
        refusal: Refusal = {"error": {"reason": refused.reason, "message": str(refused)}}
        return {**id_field, **refusal}
    return id_field | answer


def _without_secrets(error: Exception, referee: Referee) -> Refused:
    """Log an error whole, and return a refusal that leaves its details out.

    The error may name any card, and an app passes refusals on to its players.
    """
    if isinstance(error, BadState):
        _log.error("%s: %s", Reason.BAD_STATE, error)
        return Refused(Reason.BAD_STATE, error.summary)
    if referee.house_rules and not isinstance(error, BotError):
        lines = [describe(error), *getattr(error, "__notes__", ())]
        _log.error("%s: %s", Reason.HOUSE_RULE_FAILED, "\n".join(lines))
        names = listed(rule.__name__ for rule in referee.house_rules)
        message = f"the house rule {names} failed; the referee's standard error has the cause"
        return Refused(Reason.HOUSE_RULE_FAILED, message)
    _log.error("%s:", Reason.INTERNAL_ERROR, exc_info=error)
    return Refused(Reason.INTERNAL_ERROR, "the referee failed; its standard error has the cause")
