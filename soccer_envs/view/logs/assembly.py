"""Gathers the entries of a log, in either notation, into a replay."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from soccer_envs.sim.params import PLAYER_TYPES, Params, params_from_server
from soccer_envs.view.replay import (
    DEFAULT_TEAMS,
    FRAME,
    Replay,
    check_frames,
    check_mode,
    new_frames,
)

T = TypeVar("T")

# A player's numbers, in the order of a text log.
COLUMNS = (
    *("type", "state", "x", "y", "vx", "vy", "body", "neck", "view_angle"),
    *("stamina", "effort", "recovery", "capacity"),
)
BLOCK = 256  # Shows are turned into arrays this many at a time.
MAX_ENTRY = 100_000  # Characters. A show has 4,000 as text, 8,000 as JSON and 30,000 indented.
TOO_LONG = f"an entry has more than {MAX_ENTRY:,} characters, the limit"
MAX_ENTRIES = 1_000_000  # A match has 7,000, and more if it records messages.
MAX_NAME = 100
# What a wrong entry raises on its way into the arrays.
FAULTS = (ValueError, TypeError, OverflowError)


class Damage(Exception):
    """A log is wrong at `line`."""

    def __init__(self, line: int, problem: object) -> None:
        self.line, self.problem = line, str(problem)


class Assembly:
    """A notation adds entries in order, and says how its shows become numbers."""

    def __init__(self) -> None:
        self.line = 1
        self._entries = self._position = 0
        self.is_whole = False
        self.teams = DEFAULT_TEAMS
        self._mode, self._score = "before_kick_off", (0, 0)
        self._settings: list[tuple[int, str, Mapping[str, Any]]] = []
        self._waiting: list[tuple[int, str, tuple[int, int], Any]] = []
        self._blocks: list[NDArray[Any]] = []

    def read(self, text: str) -> None:
        """Add every whole entry, after calling `begin_entry` for it."""
        raise NotImplementedError

    def fill(self, frames: NDArray[Any], shows: list[Any]) -> None:
        """Write the time, ball and players of `shows`."""
        raise NotImplementedError

    def begin_entry(self, text: str, position: int) -> None:
        self.line += text.count("\n", self._position, position)
        self._entries, self._position = self._entries + 1, position
        if self._entries > MAX_ENTRIES:
            raise ValueError(f"there are more than {MAX_ENTRIES:,} entries, the limit")

    def add_settings(self, kind: str, values: Mapping[str, Any]) -> None:
        if len(self._settings) > 10 * PLAYER_TYPES:
            raise ValueError("there are too many parameter entries")
        self._settings.append((self.line, kind, values))

    def add_mode(self, word: str) -> None:
        check_mode(word)
        self._mode = word

    def add_teams(self, left: str | None, right: str | None, score: tuple[int, int]) -> None:
        if not all(type(goals) is int and 0 <= goals < 2**31 for goals in score):
            raise ValueError("a score must be two whole numbers")
        self.teams = _name(left) or self.teams[0], _name(right) or self.teams[1]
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
        check_frames(frames)
        return frames


def _name(name: Any) -> str | None:
    if name in (None, "null"):  # The team is not connected.
        return None
    if not (isinstance(name, str) and name.isprintable() and len(name) <= MAX_NAME):
        raise ValueError(f"{name!r:.40} is not a team's name")
    return name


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
    """In a log's terms, where NumPy or Python has put it in its own."""
    words = str(error)
    if isinstance(error, OverflowError) or words.startswith("Exceeds the limit"):
        return "a number is too large"
    if found := re.match(r"could not convert string (?:to float: )?(.*?)( to \w+ at .*)?$", words):
        return f"{found[1]:.40} is not a number that fits its place"
    return "a show has too many or too few numbers" if " columns " in words else words[:200]
