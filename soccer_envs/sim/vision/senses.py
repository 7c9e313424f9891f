"""One cycle's senses. Directions are whole degrees from the centre of the player's gaze."""

from enum import IntEnum
from typing import Annotated

from soccer_envs.sim.commands import View
from soccer_envs.sim.jit import jit
from soccer_envs.sim.records import Array, Between, Count, Record, Size
from soccer_envs.sim.vision.landmarks import FLAGS
from soccer_envs.sim.world import LEFT, TEAM_SIZE, Mode, Side

ROSTER = 2 * TEAM_SIZE
MOST_LINES = 2
DISTANCE_STEP = 0.1
DISTANCE_CHANGE_STEP = 0.02  # As a share of the distance.
DIRECTION_CHANGE_STEP = 0.1


class Detail(IntEnum):
    """How much a sighting tells."""

    UNSEEN = 0
    CLOSE = 1  # Felt outside the view cone: distance and direction, but no name.
    PLAIN = 2  # Distance, direction and a name; for a player, that of its team.
    FULL = 3  # The changes too, and a player's number, body and head.


class Sighting(Record):
    distance: Size
    direction: float
    distance_change: float
    direction_change: float
    detail: Detail


class Mark(Sighting):
    """A flag or a line. A line's distance is along the gaze, and its direction is its own."""

    index: Annotated[int, Between(0, FLAGS - 1)]  # Into FLAG_NAMES or LINE_NAMES; 0 if CLOSE.


class SeenPlayer(Sighting):
    """What the level of detail does not tell is zero."""

    body: float
    head: float
    side: Side
    unum: Annotated[int, Between(0, TEAM_SIZE)]
    goalie: bool
    tackling: bool
    kicked: bool


class Senses(Record):
    # From the referee.
    time: Count
    mode: Mode
    mode_side: Side
    left_score: Count
    right_score: Count
    absent: Annotated[Array[Annotated[int, Between(0, 1)]], ROSTER]  # Sent off; by `roster_place`.

    # From `sense_body`. Its two angles are truncated, not rounded.
    view_width: View
    stamina: float
    effort: float
    capacity: float
    speed: float
    speed_direction: float
    neck: float
    tackle: Count
    charged: Count
    hit_ball: bool
    hit_player: bool
    hit_post: bool

    # From `see`, in the cycles that have one.
    sees: bool
    ball: Sighting
    landmark_count: Annotated[int, Between(0, FLAGS)]
    line_count: Annotated[int, Between(0, MOST_LINES)]
    player_count: Annotated[int, Between(0, ROSTER)]
    landmarks: Annotated[Array[Mark], FLAGS]
    lines: Annotated[Array[Mark], MOST_LINES]
    players: Annotated[Array[SeenPlayer], ROSTER]


@jit
def roster_place(side: int, unum: int) -> int:
    """A player's place among all 22, whichever seats a task has."""
    return unum - 1 if side == LEFT else TEAM_SIZE + unum - 1


@jit
def half_angle(view_width: View) -> float:
    """How far the view cone reaches to each side of the gaze."""
    return float(30 * view_width)


@jit
def clear_sight(senses: Senses) -> None:
    senses.sees = False
    senses.ball.detail = Detail.UNSEEN
    senses.landmark_count = senses.line_count = senses.player_count = 0
