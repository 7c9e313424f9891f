"""Child processes that never outlive us."""

import os
import shutil
import signal
import subprocess
import tempfile
import weakref
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from soccer_envs.server.errors import ProgramNotFoundError, ServerError

OUTPUT_SHOWN = 1000  # Bytes from each end: rcssserver follows a complaint with pages of help.
OUTPUT_KEPT = 2**20

# The child tells the guard its id before it becomes the program. The pipe closes when we end, by
# whatever cause, and the guard then kills the child's process group, stopped or not.
_CHILD = 'echo $$ >&0; exec "$@" </dev/null'
_GUARD = 'read child && { read _; kill -s KILL -- "-$child"; }; rm -rf -- "$1"'

_children: "weakref.WeakSet[Child]" = weakref.WeakSet()


def find_program(name: str | os.PathLike[str], advice: str = "") -> str:
    path = shutil.which(Path(name).expanduser() if "~" in str(name) else name)
    if path is None:
        raise ProgramNotFoundError(f"Cannot find the program {os.fspath(name)!r}.{advice}")
    return str(Path(path).absolute())


class Child:
    """A program in a process group of its own, with its output kept for error messages.

    A `private` one runs in an empty folder, which goes when it does.
    """

    def __init__(
        self,
        command: Sequence[str],
        environment: Mapping[str, str] | None = None,
        *,
        private: bool = False,
    ) -> None:
        if os.name != "posix":
            raise ServerError("Programs can be started on Linux and macOS only: use host and port")
        program = find_program(command[0])
        self.name = Path(program).name
        folder = tempfile.mkdtemp(prefix="soccer-envs-")
        self._output = Path(folder, "output")
        guard = subprocess.Popen(
            ["/bin/sh", "-c", _GUARD, "guard", folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        started = [guard]
        self._guard, self.close = guard, weakref.finalize(self, _end, started)
        _children.add(self)
        with self._output.open("ab") as output:
            self._process = subprocess.Popen(
                ["/bin/sh", "-c", _CHILD, "child", program, *command[1:]],
                stdin=guard.stdin,
                stdout=output,
                stderr=output,
                cwd=folder if private else None,
                env={**os.environ, **(environment or {})},
                process_group=0,
            )
        started.append(self._process)
        self.pid = self._process.pid

    def status(self) -> int | None:
        """The exit status, or None while it runs."""
        return self._process.poll()

    def is_over(self) -> bool:
        """Whether it has ended and left nothing running."""
        if self.status() is None:
            return False
        try:
            os.killpg(self.pid, 0)
        except OSError:
            return True
        return False

    def signal(self, number: int) -> None:
        if self.close.alive:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, number)

    def describe(self) -> str:
        """How it stands, and what it has written."""
        status = self.status()
        if status is None:
            state = "is still running"
        else:
            state = f"exited with status {status}" if status >= 0 else f"died of signal {-status}"
        output = self._excerpt().decode(errors="replace").strip()
        return f"{self.name} {state}. " + (f"Its output:\n{output}" if output else "No output.")

    def trim_output(self) -> None:
        if self._output.stat().st_size > OUTPUT_KEPT:
            self._output.write_bytes(self._excerpt())

    def _excerpt(self) -> bytes:
        output = self._output.read_bytes()
        if len(output) <= 2 * OUTPUT_SHOWN:
            return output
        return output[:OUTPUT_SHOWN] + b"\n[...]\n" + output[-OUTPUT_SHOWN:]

    def _disown(self) -> None:
        """A fork must neither end the original's children nor keep their guards waiting."""
        if self.close.detach() and self._guard.stdin:
            self._guard.stdin.close()


def _end(started: "list[subprocess.Popen[bytes]]") -> None:
    guard, *programs = started
    for program in programs:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(program.pid, signal.SIGKILL)
    guard.communicate()
    for program in programs:
        program.wait()


def _disown_children() -> None:
    for child in list(_children):
        child._disown()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_children)
