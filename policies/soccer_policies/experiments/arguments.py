"""A training script's command line."""

import shlex
import sys
from collections.abc import Callable
from dataclasses import dataclass, fields
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args

import tyro

from soccer_envs.sim.records import Between

# These say where a run is made, and not what it makes.
CIRCUMSTANCES = ("out", "resume", "overwrite", "threads", "address")

Episodes = Annotated[int, Between(2, 1_000_000)]
Steps = Annotated[int, Between(1, 10**10)]
Threads = Annotated[int | None, Between(1, 4096)]
Arguments = TypeVar("Arguments")


class RunError(Exception):
    """A mistake of the caller's, shown without a traceback."""


@dataclass(frozen=True, kw_only=True)
class RunArguments:
    """What every script takes. An option annotated with `Between` is held to that range."""

    seed: Annotated[int, Between(0, 2**31 - 1)] = 0
    """The same seed and settings give the same result."""
    out: Path | None = None
    """The folder for weights, plots and metrics.json. By default, a new one under runs/."""
    resume: bool = False
    """Go on from the checkpoint in --out, to the same result as an unbroken run."""
    overwrite: bool = False
    """Replace the run in --out."""

    def __post_init__(self) -> None:
        for field in fields(self):
            for limits in (note for note in get_args(field.type) if isinstance(note, Between)):
                for value in _values(getattr(self, field.name)):
                    if not limits.low <= value <= limits.high:
                        span = f"from {limits.low} to {limits.high}"
                        raise RunError(f"{_option(field.name)} must be {span}; got {value}")
        if self.resume and (self.overwrite or self.out is None):
            raise RunError("--resume needs --out with the run's folder, and no --overwrite")

    def part(self, settings: Any) -> dict[str, Any]:
        """The options that come from the dataclass `settings`."""
        return {field.name: _portable(getattr(self, field.name)) for field in fields(settings)}

    def command(self, script: str) -> str:
        """The shortest that repeats the run."""
        words = ["python", f"train/{script}.py", "--seed", str(self.seed)]
        for field in fields(self):
            value = _portable(getattr(self, field.name))
            if field.name not in ("seed", *CIRCUMSTANCES) and value != field.default:
                given = () if value is True else _values(value)
                words += [_option(field.name), *(str(getattr(it, "name", it)) for it in given)]
        return shlex.join(words)


def run_script(arguments: type[Arguments], experiment: Callable[[Arguments], None]) -> None:
    """Parse the command line and run an experiment."""
    if isinstance(sys.stdout, TextIOWrapper):  # Redirected on Windows, it has no Greek letters.
        sys.stdout.reconfigure(errors="replace")
    try:
        experiment(tyro.cli(arguments))
    except (RunError, OSError, MemoryError, ModuleNotFoundError) as error:
        sys.exit("\n".join([f"Error: {error}", *getattr(error, "__notes__", ())]))
    except KeyboardInterrupt as error:
        print("Stopped.", *getattr(error, "__notes__", ()), file=sys.stderr)
        sys.exit(130)


def _option(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _values(value: Any) -> tuple[Any, ...]:
    return () if value is None else tuple(value) if isinstance(value, (tuple, list)) else (value,)


def _portable(value: Any) -> Any:
    """Files go by their names alone, since weights are passed on."""
    return value.name if isinstance(value, Path) else value
