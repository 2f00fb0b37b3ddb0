"""This module is the prompt of `belot debug`: it reads commands, and drives a `Debugger`."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import cast

from rich.text import Text

from .. import debug
from ..bots.codes import NAMES
from ..debug.debugger import STOPS, Debugger, Unit
from ..debug.tracing import listener_named
from ..render.terminal import positions
from ..render.terminal.analyses import hint_lines
from ..render.terminal.deals import deal_lines
from ..render.terminal.explanations import explanation_lines
from ..scenario.nodes import one_of
from ..support.errors import BelotError, NotationError, printable, unknown
from ..support.language import N_, _
from ..support.output_files import FileKind
from ..support.typed_text import whole_number
from ..table.events import EVENT_TYPES, field_names, own_events
from ..table.machine import Phase
from ..table.notation.moves import Move, Words, is_lay_down, read_play_token, tokens
from ..table.notation.players import Players, read_seat
from ..table.notation.words import Seat
from .destinations import check_destination
from .output import Output

_ALIASES = {
    **dict.fromkeys(("s", "n", "next"), "step"),
    **dict.fromkeys(("q", "exit"), "quit"),
    **dict.fromkeys(("h", "?"), "help"),
    "b": "back",
    "c": "continue",
    "p": "play",
    "bid": "play",
}
_HELP = {
    "step": (
        "[N] [UNIT]",
        N_("Go forward by event, card, trick, deal, call or listener."),
    ),
    "back": ("[N] [UNIT]", N_("Go back.")),
    "goto": ("SEQ|start|end", N_("Go to an event.")),
    "break": (
        "[STATE|PATTERN|LISTENER]",
        N_(
            "Add a breakpoint, such as `comparison`, `belot_lost seat=E`, `BelotTracker` or "
            "`BelotTracker.open_belots`, and list them."
        ),
    ),
    "delete": ("[N]", N_("Remove one breakpoint, or all.")),
    "continue": ("", N_("Go forward to a breakpoint.")),
    "reverse": ("", N_("Go back to a breakpoint.")),
    "state": ("", N_("Show the machine's state, the hands and the trick.")),
    "listeners": (
        "[LISTENER]",
        N_("Show the belots, the declarations, the score and the house rules, or one listener."),
    ),
    "legal": ("", N_("Show the legal moves, and the reason against each other one.")),
    "view": ("[SEAT]", N_("Show the deal so far, as that seat knows it or with all hands open.")),
    "why": ("", N_("Explain this deal's rulings so far.")),
    "hint": ("", N_("Suggest a move, from what the seat in turn knows.")),
    "play": (
        "MOVE...|lay down",
        N_("Make calls or play cards here. Another move than the script's starts a branch."),
    ),
    "finish": ("[BOT]", N_("Let a bot play the rest of the deal.")),
    "reset": ("", N_("Drop the branch, and open the script again.")),
    "save": ("FILE", N_("Write the branch as a scenario.")),
    "help": ("[COMMAND]", N_("List the commands.")),
    "quit": ("", N_("Leave. So does Ctrl-D.")),
}
"""This table gives each command's arguments and its purpose."""
_MOST_EVENTS_SHOWN = 12


class Prompt:
    """A Prompt reads commands from a terminal or a pipe, and carries them out on a `Debugger`.

    Each command in `_HELP` is a `do_` method, which gets the rest of the typed line. An event's
    `seq` is its number in the log.
    """

    def __init__(self, debugger: Debugger, players: Players, source: Path, output: Output) -> None:
        self._debugger = debugger
        self._players = players
        self._source = source
        self._output = output
        self._open = True
        self._commands: dict[str, Callable[[str], None]] = {
            name: getattr(self, f"do_{name}") for name in _HELP
        }

    def run(self) -> None:
        self._say(_("Type `help` for the commands."))
        self._show_passed_events(self._debugger.seq - 1)
        if self._debugger.illegal:
            self.do_legal("")
        for line in self._typed_lines() if sys.stdin.isatty() else self._piped_lines():
            self.run_command(line)
            if not self._open:
                return

    def run_command(self, line: str) -> None:
        parts = line.split(maxsplit=1)
        if not parts or parts[0].startswith("#"):
            return
        word = parts[0]
        rest = parts[1] if len(parts) > 1 else ""
        if is_lay_down(line):
            word, rest = "play", line
        try:
            name = _ALIASES.get(word.casefold(), word.casefold())
            if name not in self._commands:
                raise unknown(N_("command"), word, self._commands)
            self._commands[name](rest.strip())
        except BrokenPipeError:
            raise
        except KeyboardInterrupt:
            self._output.notice(_("Interrupted."))
        except Exception as error:  # even a user's bot that fails must not end the prompt
            expected = isinstance(error, BelotError | OSError)
            self._output.notice(str(error) if expected else f"{type(error).__name__}: {error}")

    def completions(self, line: str) -> list[str]:
        """Return the words that Tab may offer at the end of this line."""
        first, *rest = line.lstrip().split(" ")
        if not rest:
            return list(self._commands)
        events = {name: kinds[-1] for name, kinds in own_events().items()} | EVENT_TYPES
        if _ALIASES.get(first, first) == "break" and rest[1:] and rest[0] in events:
            return [f"{name}=" for name in field_names(events[rest[0]])]
        listeners = self._debugger.listener_names
        return {
            "step": [*STOPS, "call", *listeners],
            "back": [*STOPS, "call", *listeners],
            "break": [*Phase, *self._debugger.event_names, *listeners],
            "listeners": listeners,
            "view": [*Seat],
            "play": [*self._debugger.deal.legal_moves],
            "finish": [*NAMES],
            "help": [*self._commands],
        }.get(_ALIASES.get(first, first), [])

    def _piped_lines(self) -> Iterator[str]:
        for raw in sys.stdin.buffer:
            line = raw.decode("utf-8-sig", errors="replace").strip()
            self._output.show([Text(f"(belot) {printable(line)}", "dim")])
            yield line

    def _typed_lines(self) -> Iterator[str]:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.completion import WordCompleter

        session: PromptSession[str] = PromptSession("(belot) ", complete_while_typing=False)
        session.completer = WordCompleter(
            lambda: self.completions(session.default_buffer.document.text_before_cursor),
            ignore_case=True,
            WORD=True,
        )
        while True:
            try:
                yield session.prompt()
            except KeyboardInterrupt:
                continue
            except EOFError:
                return

    def _say(self, text: str) -> None:
        self._output.show([Text(printable(text))])

    def _show_passed_events(self, origin: int) -> None:
        """Show the last few events since `origin`, or only the current one after going back."""
        debugger = self._debugger
        seq, events = debugger.seq, debugger.events
        first = max(origin + 1, seq - _MOST_EVENTS_SHOWN + 1) if origin < seq else seq
        self._output.show(positions.event_line(n, events[n]) for n in range(first, seq + 1))
        if debugger.call:
            self._output.show(positions.call_lines_of(debugger.call))
        elif seq == len(events) - 1:
            stop = debugger.illegal
            last = _("The script stops here. {refusal}") if stop else _("This is the last event.")
            self._say(last.format(refusal=stop))

    def _step(self, words: str, direction: int) -> None:
        count, unit, origin = 1, "event", self._debugger.seq
        listeners = self._debugger.listener_names
        read_unit = one_of(N_("unit"), (*STOPS, "call", *listeners))
        for word in words.split():
            if word.isdecimal():
                count = whole_number(word)
            else:
                is_plural = word.casefold().removesuffix("s") in (*STOPS, "call")
                unit = read_unit(word.casefold().removesuffix("s") if is_plural else word)
        if unit in STOPS:
            self._debugger.step(direction * count, cast(Unit, unit))
        else:
            self._debugger.step_to_call(direction * count, None if unit == "call" else unit)
        self._show_passed_events(origin)

    def _run_to_breakpoint(self, *, backwards: bool) -> None:
        origin = self._debugger.seq
        hit = self._debugger.run(backwards=backwards)
        self._show_passed_events(origin)
        if hit:
            self._say(_("Stopped at the breakpoint {point}.").format(point=hit))

    def do_step(self, words: str) -> None:
        self._step(words, 1)

    def do_back(self, words: str) -> None:
        self._step(words, -1)

    def do_goto(self, words: str) -> None:
        ends = {"start": 0, "end": len(self._debugger.events)}
        self._debugger.goto(ends[words] if words in ends else whole_number(words))
        self._show_passed_events(self._debugger.seq)

    def do_break(self, words: str) -> None:
        if words:
            self._debugger.break_on(words)
        for number, point in enumerate(self._debugger.breakpoints, 1):
            self._say(_("Breakpoint {number}: {point}").format(number=number, point=point))

    def do_delete(self, words: str) -> None:
        points = self._debugger.breakpoints
        if not words:
            points.clear()
        elif 1 <= whole_number(words) <= len(points):
            del points[whole_number(words) - 1]
        else:
            template = _("there is no breakpoint {number}; `break` lists them")
            raise NotationError(template.format(number=words))

    def do_continue(self, _words: str) -> None:
        self._run_to_breakpoint(backwards=False)

    def do_reverse(self, _words: str) -> None:
        self._run_to_breakpoint(backwards=True)

    def do_state(self, _words: str) -> None:
        self._output.show(positions.state_lines(self._debugger))

    def do_listeners(self, words: str) -> None:
        debugger = self._debugger
        if words:
            names = [listener_named(words, debugger.listener_names)]
        else:
            self._output.show(positions.listener_lines(debugger))
            names = list(debugger.deal.house_rules)
        for name in names:
            self._output.show(positions.attribute_lines(name, debugger.attributes[name]))

    def do_legal(self, _words: str) -> None:
        self._output.show(positions.choice_lines(self._debugger))

    def do_view(self, words: str) -> None:
        seat = read_seat(words, self._players) if words else None
        past = self._debugger.past
        self._output.show(deal_lines(past, seat))
        self._output.show([Text(), Text(_("Now"), "bold"), *positions.table_lines(past, seat)])

    def do_why(self, _words: str) -> None:
        lines = list(explanation_lines(self._debugger.explanations(), by_deal=False))
        self._output.show(lines or [Text(_("There has been no ruling yet."))])

    def do_hint(self, _words: str) -> None:
        self._output.show(hint_lines(debug.hint(self._debugger.deal)))

    def do_play(self, words: str) -> None:
        moves: list[str | Move | Words] = [words]
        if not is_lay_down(words):
            moves = [
                read_play_token(token, self._players, None)
                for token in tokens(words, self._players)
            ]
        if not moves:
            raise NotationError(_("name a move, as in `play KH`; `legal` lists them"))
        for move in moves:
            origin = self._debugger.seq
            self._debugger.play(move)
            events = self._debugger.events
            passed = range(origin + 1, self._debugger.seq + 1)
            self._output.show(positions.event_line(seq, events[seq]) for seq in passed)

    def do_finish(self, words: str) -> None:
        origin = self._debugger.seq
        if words:
            self._debugger.finish(words)
        else:
            self._debugger.finish()
        self._show_passed_events(origin)

    def do_reset(self, _words: str) -> None:
        self._debugger.reset()
        self._show_passed_events(self._debugger.seq)

    def do_save(self, words: str) -> None:
        if not words:
            raise NotationError(_("name a file, as in `save branch.yaml`"))
        path = Path(words.strip("'\"")).expanduser()
        check_destination(path, FileKind.SCENARIOS, [self._source])
        self._output.write_scenarios(path, self._debugger.branch())
        self._say(_("Saved {file}.").format(file=path))

    def do_help(self, words: str) -> None:
        name = _ALIASES.get(words, words)
        if name and name not in self._commands:
            raise unknown(N_("command"), words, self._commands)
        for command in [name] if name else _HELP:
            arguments, purpose = _HELP[command]
            usage = f"{command} {arguments}"
            self._output.show([Text.assemble((f"{usage:34}", "bold"), _(purpose))])

    def do_quit(self, _words: str) -> None:
        self._open = False
