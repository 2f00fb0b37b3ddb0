"""The tables of deals and of events, and how they are written as Parquet files.

The columns `arm`, `game` and `deal` join the two. PyArrow is an extra, so this module is imported
only when tables are wanted.
"""

import contextlib
import json
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..support.errors import BelotError, printable
from ..support.output_files import AnyPath, check_output
from ..table import events as ev
from ..table.deal import Deal
from ..table.notation.words import SEATS, TEAMS

try:
    import pyarrow as pa
    from pyarrow import parquet
except ImportError:
    raise BelotError("tables need PyArrow; install belot-table's `tables` extra") from None

__all__ = ["DEALS", "EVENTS", "DealLabel", "Tables", "pa", "tables_of_deals", "writing_tables"]

_WORD, _NUMBER = pa.dictionary(pa.int32(), pa.string()), pa.int64()
"""A word is kept as an index while the tables are built. In the files it is a plain string."""
_PAIRS = ("declarations", "belots", "raw", "points", "score")
_KEYS = {"arm": _WORD, "game": _NUMBER, "deal": _NUMBER}
DEALS = pa.schema(
    _KEYS
    | dict.fromkeys(("bot_ns", "bot_ew", "dealer", "contract", "declarer"), _WORD)
    | {"multiplier": _NUMBER, "outcome": _WORD, "capot": _WORD}
    | {f"{name}_{team.lower()}": _NUMBER for name in _PAIRS for team in TEAMS}
    | {"hanging": _NUMBER}
    | {f"hand_{seat.lower()}": pa.string() for seat in SEATS}
)
_EVENT_WORDS = ("seat", "bid", "card", "kind", "suit", "claim", "reason")
EVENTS = pa.schema(
    _KEYS
    | {"seq": _NUMBER, "event": _WORD, "trick": _NUMBER}
    | dict.fromkeys(_EVENT_WORDS, _WORD)
    | {"points": _NUMBER, "more": pa.string()}
)
_IN_THE_DEALS_TABLE = (
    *(ev.DealStarted, ev.CardsDealt, ev.ContractSet),
    *(ev.DeclarationsCompared, ev.DealScored, ev.MatchWon),
)
_MARK = b"belot-table"
_ROWS_A_GROUP = 2**17
FILES = ("deals.parquet", "events.parquet")


class Tables(NamedTuple):
    """Tables are the rows of some deals, as two of PyArrow's tables."""

    deals: Any
    events: Any


class DealLabel(NamedTuple):
    """A DealLabel has the columns that say which deal a row is, and who played it."""

    arm: str
    game: int
    deal: int
    bot_ns: str | None = None
    bot_ew: str | None = None


def tables_of_deals(deals: Iterable[tuple[DealLabel, Deal]]) -> Tables:
    """Return the rows of deals that were played at the event table."""
    deal_rows, event_rows = [], []
    for label, deal in deals:
        keys = {name: getattr(label, name) for name in _KEYS}
        deal_rows.append(label._asdict() | _deal_row(deal))
        event_rows += [keys | _event_row(event, seq) for seq, event in enumerate(deal.events)]
    return Tables(pa.Table.from_pylist(deal_rows, DEALS), pa.Table.from_pylist(event_rows, EVENTS))


def _deal_row(deal: Deal) -> dict[str, Any]:
    """Return a deal's row. What the deal has not come to, or does not tell, is left out."""
    row = {f"hand_{seat.lower()}": " ".join(deal.dealt.get(seat, ())) or None for seat in SEATS}
    fields: dict[str, Any] = {"dealer": deal.dealer}
    for event in filter(None, (deal.contract, deal.result)):
        fields |= ev.record_of(event, 0)
    for name in _PAIRS:
        row |= {f"{name}_{team.lower()}": n for team, n in (fields.get(name) or {}).items()}
    return row | fields | {"capot": deal.result and deal.result.capot}


def _event_row(event: ev.Event, seq: int) -> dict[str, Any]:
    """Return an event's row. A field that has no column of its type goes into `more`, as JSON."""
    row: dict[str, Any] = {"seq": seq, "event": event.event}
    more = {}
    for name in ev.field_names(type(event)):
        value = getattr(event, name)
        is_number = name in ("trick", "points") and type(value) is int and abs(value) < 2**63
        if is_number or (name in _EVENT_WORDS and isinstance(value, str)):
            row[name] = value
        elif not isinstance(event, _IN_THE_DEALS_TABLE):
            more[name] = ev.plain(value)
    return row | {"more": json.dumps(more, default=str)} if more else row


def deal_by_deal(arms: Sequence[Tables]) -> Tables:
    """Join the arms' rows of the same deals, so that the order of the rows is the same in any
    batch."""
    if not arms[1:]:
        return arms[0]
    return Tables(*(pa.concat_tables(parts).sort_by("deal") for parts in zip(*arms, strict=True)))


@contextlib.contextmanager
def writing_tables(folder: AnyPath) -> Iterator[Callable[[Tables], None]]:
    """Give a function that adds rows to the two files of a folder.

    The files get their names only if the block ends without an error. Until then, and otherwise,
    any earlier tables stay as they are.
    """
    files = [Path(folder, name) for name in FILES]
    for file in files:
        _check_replaceable(file)
    Path(folder).mkdir(parents=True, exist_ok=True)
    drafts = [file.with_name(f".{file.stem}-{secrets.token_hex(4)}.unfinished") for file in files]
    try:
        with _Writer(drafts[0], DEALS) as deals, _Writer(drafts[1], EVENTS) as events:

            def write(tables: Tables) -> None:
                deals.add(tables.deals)
                events.add(tables.events)

            yield write
        files[1].unlink(missing_ok=True)  # new deals must never lie beside old events
        for draft, file in zip(drafts, files, strict=True):
            draft.replace(file)
    finally:
        for draft in drafts:
            draft.unlink(missing_ok=True)


def _check_replaceable(file: Path) -> None:
    check_output(file, None)
    if file.exists() and file.stat().st_size:
        with contextlib.suppress(pa.ArrowException, OSError), file.open("rb") as stream:
            if _MARK in (parquet.read_metadata(stream).metadata or {}):
                return
        raise BelotError(
            f"{printable(str(file))} is left as it is, since it is not a table that Belot Table "
            "wrote; name another folder, or delete the file first"
        )


class _Writer:
    """A _Writer gathers rows into groups that are large enough to be read quickly."""

    def __init__(self, file: Path, schema: Any) -> None:
        self._stream = file.open("wb")
        # Without PyArrow's own schema in the file, every reader takes a word for a plain string.
        self._writer = parquet.ParquetWriter(self._stream, schema, store_schema=False)
        self._writer.add_key_value_metadata({_MARK: b"1", b"pandas": _for_pandas(schema)})
        self._waiting: list[Any] = []

    def add(self, table: Any) -> None:
        self._waiting.append(table)
        if sum(map(len, self._waiting)) >= _ROWS_A_GROUP:
            self._flush()

    def _flush(self) -> None:
        if self._waiting:
            self._writer.write_table(pa.concat_tables(self._waiting).unify_dictionaries())
        self._waiting = []

    def __enter__(self) -> "_Writer":
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        with self._stream, self._writer:
            if failure is None:
                self._flush()


def _for_pandas(schema: Any) -> bytes:
    """Return the note that makes pandas keep a column of whole numbers whole where it has nulls."""
    columns = [
        {"name": name, "field_name": name, "pandas_type": "int64", "numpy_type": "Int64"}
        for name in schema.names
        if schema.field(name).type == _NUMBER and name not in (*_KEYS, "seq")
    ]
    return json.dumps({"index_columns": [], "column_indexes": [], "columns": columns}).encode()
