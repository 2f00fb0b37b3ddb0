"""A child process that answers each line with one, under a deadline, and can't outlive us.

Only background threads read and write the child's pipes. The caller waits on a queue, so it keeps
its deadline even if the child never reads or never answers.

On Windows, which is untested, the system splits the command, and `taskkill` ends the child's own
children. If we are killed there, the child is left to quit at the end of its input.
"""

import contextlib
import os
import queue
import shlex
import signal
import subprocess
import threading
import time
from typing import IO

from ...support.errors import quoted
from ..base import BotError, Fault

LONGEST_LINE = 64 * 1024
_KEPT_ERROR_BYTES = 2000
_SECONDS_BETWEEN_EXIT_CHECKS = 0.25
_IS_WINDOWS = os.name == "nt"
_NEW_WINDOWS_GROUP = 0x200
"""This is CREATE_NEW_PROCESS_GROUP, which keeps our Ctrl-C from the child."""
_running: set["LineProcess"] = set()


class LineProcess:
    """A LineProcess is a running command: `send` gives it a line, and `receive` gets its answer.

    The last `kept` bytes of its standard error are kept. An `attached` process shares our terminal
    and standard error instead, as a debugger needs. It shares our process group too, so its own
    children are left to end by themselves.
    """

    def __init__(
        self, command: str, *, attached: bool = False, kept: int = _KEPT_ERROR_BYTES
    ) -> None:
        pipe = subprocess.PIPE
        errors = None if attached else pipe
        try:
            self._child = subprocess.Popen(
                command if _IS_WINDOWS else shlex.split(command) or [""],
                bufsize=0,
                stdin=pipe,
                stdout=pipe,
                stderr=errors,
                start_new_session=not attached and not _IS_WINDOWS,
                creationflags=_NEW_WINDOWS_GROUP if _IS_WINDOWS and not attached else 0,
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise BotError(f"can't start {quoted(command)}: {cause}; check the command") from None
        self._kept = kept
        self._kill_target = self._child.pid if attached else -self._child.pid
        """To `kill`, a negative number is a whole process group."""
        self._guard = None if _IS_WINDOWS else _start_guard(self._kill_target)
        _running.add(self)
        self._requests: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        """None asks for the child's input to be closed."""
        self._answers: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        """None says that the child's output has ended."""
        self._output = self._error_tail = b""
        pipes = self._child.stdin, self._child.stdout
        threading.Thread(target=self._converse, args=pipes, daemon=True).start()
        self._error_reader = threading.Thread(target=self._read_errors, daemon=True)
        self._error_reader.start()

    @property
    def error_tail(self) -> str:
        """Return the end of the child's standard error."""
        return self._error_tail.decode(errors="replace")

    def send(self, line: bytes) -> None:
        self._requests.put(line)

    def receive(self, seconds: float) -> bytes:
        """Return the one line that answers what was sent, or raise a `Fault`."""
        line, _newline, more = self._next_answer(seconds).partition(b"\n")
        if len(line) > LONGEST_LINE:
            raise Fault("flood", f"wrote a line of over {LONGEST_LINE // 1024} KB")
        if more.strip():
            first = quoted(line.decode(errors="replace"))
            raise Fault("flood", f"wrote {first} and more lines; log to standard error")
        return line

    def _next_answer(self, seconds: float) -> bytes:
        deadline, has_exited = time.monotonic() + seconds, False
        while (left := deadline - time.monotonic()) > 0:
            try:
                answer = self._answers.get(timeout=min(left, _SECONDS_BETWEEN_EXIT_CHECKS))
            except queue.Empty:
                # A child whose own child holds the pipe open exits without an end of file. It
                # gets one more wait, since it may have answered just before it exited.
                if has_exited:
                    raise self._crash() from None
                has_exited = self._child.poll() is not None
                continue
            if answer is None:
                raise self._crash()
            return answer
        if has_exited:
            raise self._crash()
        hint = "is the line ended?" if self._output else "does it flush its output?"
        raise Fault("timeout", f"gave no answer within {seconds:g} s; {hint}")

    def _converse(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        """In a thread, write each request to the child and queue what comes back."""
        with stdin, stdout:
            while (request := self._requests.get()) is not None:
                self._output = b""
                with contextlib.suppress(OSError):  # the end of its output shows that it has gone
                    while request:
                        request = request[stdin.write(request) :]
                self._answers.put(self._read_answer(stdout))
            stdin.close()
            while self in _running and stdout.read(LONGEST_LINE):
                pass  # a child may still print as it quits

    def _read_answer(self, stdout: IO[bytes]) -> bytes | None:
        """Read until a line is ended or is too long. Blank lines before it are skipped."""
        while b"\n" not in self._output and len(self._output) <= LONGEST_LINE:
            if not (self in _running and (data := stdout.read(LONGEST_LINE))):
                return None
            self._output = (self._output + data).lstrip()
        return self._output

    def _read_errors(self) -> None:
        """In a thread, keep the end of the child's standard error."""
        if stderr := self._child.stderr:
            with stderr:
                while self in _running and (data := stderr.read(LONGEST_LINE)):
                    self._error_tail = (self._error_tail + data)[-self._kept :]

    def _crash(self) -> Fault:
        if self._ends_within(0.5):
            return Fault("crash", f"exited with status {self._child.returncode}")
        return Fault("crash", "closed its output")

    def _ends_within(self, seconds: float) -> bool:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(seconds)
        return self._child.returncode is not None

    def end_input(self) -> None:
        """Close the child's standard input, which asks it to quit."""
        self._requests.put(None)

    def close(self, patience: float = 0) -> bool:
        """End the child and its children. Return whether it quit within `patience` seconds."""
        if self not in _running:
            return True
        try:
            self.end_input()
            return self._ends_within(patience)
        finally:
            self._kill()
            self._child.wait()
            if self._guard:
                self._guard.communicate(b"\n")
            self._error_reader.join(1)  # a grandchild that left the group may hold the pipe open
            _running.discard(self)

    def _kill(self) -> None:
        with contextlib.suppress(OSError):
            if not _IS_WINDOWS:
                os.kill(self._kill_target, signal.SIGKILL)
            elif self._child.poll() is None:
                try:
                    whole_tree = ["taskkill", "/F", "/T", "/PID", str(self._child.pid)]
                    subprocess.run(whole_tree, capture_output=True, check=False)
                finally:
                    self._child.kill()


def _start_guard(kill_target: int) -> subprocess.Popen[bytes]:
    """Start a shell that kills the target if we are killed, since its input then closes."""
    return subprocess.Popen(
        ["/bin/sh", "-c", f"read line || kill -s KILL -- {kill_target}"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


def kill_all() -> None:
    """Kill every running child. A program calls this before it exits without tidying up."""
    for process in list(_running):
        process._kill()
