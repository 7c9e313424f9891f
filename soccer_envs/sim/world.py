"""One match's state."""

from enum import IntEnum
from typing import Annotated

from soccer_envs.sim.commands import Kind, View
from soccer_envs.sim.geometry import Point, heading, in_frame, squared_distance, unit, wrap
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import PLAYER_TYPES, Params, PlayerType
from soccer_envs.sim.random import Stream
from soccer_envs.sim.records import SEATS, Array, Between, Count, Record, Share

# A side is the sign of the direction in which it attacks.
LEFT = 1
RIGHT = -1
TEAM_SIZE = 11

Side = Annotated[int, Between(RIGHT, LEFT)]


class Mode(IntEnum):
    """The server's play modes. Their `_l` or `_r` is `World.mode_side`."""

    PLAY_ON = 0
    BEFORE_KICK_OFF = 1
    TIME_OVER = 2
    KICK_OFF = 3
    KICK_IN = 4
    CORNER_KICK = 5
    GOAL_KICK = 6
    FREE_KICK = 7
    INDIRECT_FREE_KICK = 8
    GOALIE_CATCH_BALL = 9  # A free kick with the ball in the goalie's hands.
    GOAL = 10
    OFFSIDE = 11
    FOUL_CHARGE = 12
    BACK_PASS = 13
    FREE_KICK_FAULT = 14
    CATCH_FAULT = 15


class Body(Record):
    """The ball or a player. Velocities are the decayed ones that the server reports."""

    x: float
    y: float
    vx: float
    vy: float
    ax: float  # Gathered from this cycle's commands.
    ay: float
    parted_x: float  # Sums of the places that a pass over collisions proposes.
    parted_y: float
    proposals: Count
    hit_ball: bool
    hit_player: bool
    hit_post: bool


class Ball(Body):
    pass


class Player(Body):
    body: float
    neck: float
    pending_turn: float
    stamina: float
    effort: float
    recovery: float
    capacity: float
    confidence: Share  # 1 in the true world; in a believed one it fades while unseen.
    side: Side
    unum: Annotated[int, Between(1, TEAM_SIZE)]
    type: Annotated[int, Between(0, PLAYER_TYPES - 1)]
    view_width: View
    tackle: Count  # Cycles left frozen after its own tackle.
    charged: Count  # Cycles left frozen after a foul on it.
    did: Kind  # The body command accepted in the latest cycle.
    touched: bool  # Whether that command reached the ball.
    goalie: bool
    active: bool  # False once sent off, or if the seat is empty.


class World(Record):
    ball: Ball
    noise: Stream
    time: Count
    mode: Mode
    mode_side: Side
    left_score: Count
    right_score: Count
    players: Annotated[Array[Player], SEATS]


@jit
def type_of(player: Player, params: Params) -> PlayerType:
    return params.types[player.type]


@jit
def put(thing: Body, x: float, y: float) -> None:
    """Set the ball or a player down at rest."""
    thing.x, thing.y = x, y
    thing.vx = thing.vy = thing.ax = thing.ay = 0.0


@jit
def is_frozen(player: Player) -> bool:
    return player.tackle > 0 or player.charged > 0


@jit
def bearing(player: Player, target: Point) -> float:
    """The direction of `target` from the player's body."""
    return wrap(heading(target.x - player.x, target.y - player.y) - player.body)


@jit
def in_body_frame(player: Player, target: Point) -> tuple[float, float]:
    """How far `target` lies ahead of the player, and to its right."""
    axis_x, axis_y = unit(player.body)
    return in_frame(target.x - player.x, target.y - player.y, axis_x, axis_y)


@jit
def kick_reach(player: Player, params: Params) -> float:
    kind = type_of(player, params)
    return kind.player_size + params.ball_size + kind.kickable_margin


@jit
def can_kick(player: Player, ball: Point, params: Params) -> bool:
    reach = kick_reach(player, params)
    return squared_distance(player, ball) <= reach * reach
