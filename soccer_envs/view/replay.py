"""An episode or a logged match as arrays over frames."""

import re
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.sim.params import PLAYER_TYPES, Params
from soccer_envs.sim.records import (
    Array,
    Between,
    Count,
    Record,
    check_records,
    dtype_of,
    fields_of,
)
from soccer_envs.sim.world import LEFT, RIGHT, TEAM_SIZE
from soccer_envs.tasks.definition import Lines

SLOTS = 2 * TEAM_SIZE
FRAMES_PER_SECOND = 10
MODE_LETTERS = 24
DEFAULT_TEAMS = ("Left", "Right")


class State(IntEnum):
    """The bits of a player's `state`, as in the server's logs."""

    PRESENT = 0x1
    KICK = 0x2
    KICK_FAILED = 0x4
    GOALIE = 0x8
    CATCH = 0x10
    CATCH_FAILED = 0x20
    HIT_BALL = 0x400
    HIT_PLAYER = 0x800
    TACKLE = 0x1000
    TACKLE_FAILED = 0x2000
    HIT_POST = 0x10000
    CHARGED = 0x20000
    YELLOW_CARD = 0x40000
    RED_CARD = 0x80000


TACKLING = State.TACKLE | State.TACKLE_FAILED


def starts_tackle(states: NDArray[Any]) -> NDArray[Any]:
    """Where a tackle begins, in states over frames. Its bits stay set while it freezes a player."""
    starts: NDArray[Any] = states & TACKLING != 0
    starts[1:] &= states[:-1] & TACKLING == 0
    return starts


# Far beyond any real value, and far short of overflowing a simulation that goes on from it.
Measure = Annotated[float, Between(-1e9, 1e9)]


class ShownBody(Record):
    x: Measure
    y: Measure
    vx: Measure
    vy: Measure


class ShownPlayer(ShownBody):
    body: Measure
    neck: Measure
    view_angle: Measure
    stamina: Measure
    effort: Measure
    recovery: Measure
    capacity: Measure
    side: int
    unum: int
    type: Annotated[int, Between(0, PLAYER_TYPES - 1)]
    state: Count


class _Numbers(Record):
    time: Count
    score: Annotated[Array[Count], 2]
    ball: ShownBody
    players: Annotated[Array[ShownPlayer], SLOTS]


class Frame(_Numbers):
    """One step. Players stand in fixed slots: the left team's 1 to 11, then the right team's."""

    mode: str  # The server's word, so that modes which are never simulated fit too.


# Declarations derive only numbers, so the word is added by hand.
_FIELDS = [(name, dtype_of(_Numbers)[name]) for name in fields_of(_Numbers)]
FRAME = np.dtype((np.record, [*_FIELDS, ("mode", f"U{MODE_LETTERS}")]))


def new_frames(count: int) -> NDArray[Any]:
    """Frames in which nobody is present."""
    frames = np.zeros(count, FRAME)
    frames["players"]["side"] = np.repeat([LEFT, RIGHT], TEAM_SIZE)
    frames["players"]["unum"] = np.tile(np.arange(1, TEAM_SIZE + 1), 2)
    return frames


def check_frames(frames: NDArray[Any]) -> None:
    """Raise ValueError if they hold anything that a log must not."""
    check_records(_Numbers, frames)
    for word in set(frames["mode"].tolist()):
        check_mode(word)


def check_mode(word: Any) -> None:
    if not (isinstance(word, str) and re.fullmatch(rf"\w{{1,{MODE_LETTERS}}}", word, re.ASCII)):
        raise ValueError(f"{word!r:.40} is not a play mode")


def slots_of(side: Any, unum: Any) -> Any:
    return unum - 1 + TEAM_SIZE * (side == RIGHT)


@dataclass(frozen=True, eq=False, repr=False)
class Replay:
    """The frames of one game. `replay[100:200]` is a replay of a part."""

    frames: NDArray[Any]
    params: Params
    teams: tuple[str, str] = DEFAULT_TEAMS
    title: str | None = None
    """Shown in place of the score in a game without a referee."""
    outcome: str | None = None
    """How a recorded episode ended."""
    cut_off: str | None = None
    """Where a log stopped, if it stopped early."""
    lines: Lines = ()
    """Those that the task adds to the pitch."""

    def __len__(self) -> int:
        return len(self.frames)

    def __getitem__(self, part: slice) -> "Replay":
        if not isinstance(part, slice):
            raise TypeError("A replay takes a slice; one frame is replay.frames[index]")
        if len(self) - 1 in range(len(self))[part]:
            return replace(self, frames=self.frames[part])
        return replace(self, frames=self.frames[part], outcome=None, cut_off=None)

    def __repr__(self) -> str:
        return f"<Replay of {self.title or ' v '.join(self.teams)}: {len(self)} frames>"

    def _repr_html_(self) -> str | None:
        """How a notebook shows it."""
        from soccer_envs.view.saving import preview  # It imports this module.

        return preview(self) if len(self) else None

    @property
    def time(self) -> NDArray[np.int32]:
        """The match clock, which stands still after goals and offences."""
        return self.frames["time"]

    @property
    def mode(self) -> NDArray[np.str_]:
        return self.frames["mode"]

    @property
    def score(self) -> NDArray[np.int32]:
        return self.frames["score"]

    @property
    def ball(self) -> NDArray[Any]:
        return self.frames["ball"]

    @property
    def players(self) -> NDArray[Any]:
        return self.frames["players"]
