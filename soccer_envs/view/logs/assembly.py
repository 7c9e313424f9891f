"""Gathers the entries of a log, in either notation, into a replay."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from soccer_envs.sim.params import PLAYER_TYPES, Params, params_from_server
from soccer_envs.sim.records import check_records
from soccer_envs.view.replay import (
    DEFAULT_TEAMS,
    FRAME,
    MODE_LETTERS,
    Replay,
    ShownBody,
    ShownPlayer,
    new_frames,
)

T = TypeVar("T")

# A player's numbers, in the order of a text log.
COLUMNS = (
    *("type", "state", "x", "y", "vx", "vy", "body", "neck", "view_angle"),
    *("stamina", "effort", "recovery", "capacity"),
)
BLOCK = 256  # Shows are turned into arrays this many at a time.


class Damage(Exception):
    """A log is wrong at `line`."""

    def __init__(self, line: int, problem: object) -> None:
        self.line, self.problem = line, str(problem)


class Assembly:
    """A notation adds entries in order, and says how its shows become numbers."""

    def __init__(self) -> None:
        self.line = 1
        self.is_whole = False
        self.teams = DEFAULT_TEAMS
        self._mode, self._score = "before_kick_off", (0, 0)
        self._settings: list[tuple[int, str, Mapping[str, Any]]] = []
        self._waiting: list[tuple[int, str, tuple[int, int], Any]] = []
        self._blocks: list[NDArray[Any]] = []

    def read(self, text: str) -> None:
        """Add every whole entry, keeping `line` up to date."""
        raise NotImplementedError

    def fill(self, frames: NDArray[Any], shows: list[Any]) -> None:
        """Write the time, ball and players of `shows`."""
        raise NotImplementedError

    def add_settings(self, kind: str, values: Mapping[str, Any]) -> None:
        if len(self._settings) > 10 * PLAYER_TYPES:
            raise ValueError("there are too many parameter entries")
        self._settings.append((self.line, kind, values))

    def add_mode(self, word: str) -> None:
        if not re.fullmatch(rf"\w{{1,{MODE_LETTERS}}}", word):
            raise ValueError(f"{word[:40]!r} is not a play mode")
        self._mode = word

    def add_teams(self, left: str | None, right: str | None, score: tuple[int, int]) -> None:
        if not all(type(goals) is int and 0 <= goals < 2**31 for goals in score):
            raise ValueError("a score must be two whole numbers")
        names = [None if name == "null" else name for name in (left, right)]  # Not connected.
        self.teams = str(names[0] or self.teams[0]), str(names[1] or self.teams[1])
        self._score = score

    def add_message(self, text: str) -> None:
        self.is_whole |= text.startswith("(result ")  # The server's last word on a clean exit.

    def add_show(self, show: Any) -> None:
        self._waiting.append((self.line, self._mode, self._score, show))
        self.is_whole = self._mode == "time_over"
        if len(self._waiting) == BLOCK:
            self._flush()

    def replay(self) -> Replay:
        self._flush()
        if not self._blocks:
            raise Damage(self.line, "the log ends before its first frame")
        params = _converted(_params, self._settings)
        return Replay(np.concatenate(self._blocks, dtype=FRAME), params, self.teams)

    def _flush(self) -> None:
        if self._waiting:
            self._blocks.append(_converted(self._frames, self._waiting))
            self._waiting = []

    def _frames(self, waiting: list[Any]) -> NDArray[Any]:
        frames = new_frames(len(waiting))
        _, frames["mode"], frames["score"], shows = zip(*waiting, strict=True)
        self.fill(frames, list(shows))
        check_records(ShownBody, frames["ball"])
        check_records(ShownPlayer, frames["players"])
        if frames["time"].min() < 0:
            raise ValueError("time must not be negative")
        return frames


# What a wrong entry raises on its way into the arrays.
FAULTS = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)


def _converted(convert: Callable[[list[Any]], T], entries: list[Any]) -> T:
    """Convert entries in bulk. Each starts with its line, which is looked for only on a fault."""
    try:
        return convert(entries)
    except FAULTS:
        for entry in entries:
            try:
                convert([entry])
            except FAULTS as error:
                raise Damage(entry[0], explained(error)) from error
        raise


def _params(settings: list[Any]) -> Params:
    servers = [values for _, kind, values in settings if kind == "server_param"]
    types = [values for _, kind, values in settings if kind == "player_type"]
    return params_from_server(servers[-1] if servers else {}, types)


def table(rows: list[str], dtype: np.dtype[Any], **layout: Any) -> NDArray[Any]:
    """One record from each row of numbers."""
    return np.loadtxt(rows, dtype, comments=None, ndmin=1, **layout).reshape(len(rows))


def explained(error: Exception) -> str:
    if isinstance(error, KeyError):
        return f"an entry lacks {error}"
    return re.sub(r" at row \d+, column \d+\.", "", str(error))[:200]
