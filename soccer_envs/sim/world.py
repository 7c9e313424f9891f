"""One match's state."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from soccer_envs.sim.commands import Kind, View
from soccer_envs.sim.geometry import Point, heading, in_frame, squared_distance, unit, wrap
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import PLAYER_TYPES, Params, PlayerType
from soccer_envs.sim.random import Stream
from soccer_envs.sim.records import SEATS, Array, Between, Count, Record, Share, Size

# A side is the sign of the direction in which it attacks.
LEFT = 1
RIGHT = -1
TEAM_SIZE = 11
MAX_CALLS = 8

Side = Annotated[int, Between(RIGHT, LEFT)]
Shirt = Annotated[int, Between(-TEAM_SIZE, TEAM_SIZE)]  # A player's side * unum; 0 for nobody.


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
    bumped: bool  # Collided, and has yet to rebound.
    hit_ball: bool  # These three say what it hit in the latest cycle.
    hit_player: bool
    hit_post: bool


class Ball(Body):
    confidence: Share  # As a player's.


class Player(Body):
    body: float
    neck: float
    pending_turn: float
    stamina: float
    effort: float
    recovery: float
    capacity: float
    confidence: Share  # 1 in the true world; in a believed one it fades while unseen.
    marked_y: float  # Where it stood when last marked offside.
    side: Side
    unum: Annotated[int, Between(1, TEAM_SIZE)]
    type: Annotated[int, Between(0, PLAYER_TYPES - 1)]
    view_width: View
    tackle: Count  # Cycles left frozen after its own tackle.
    charged: Count  # Cycles left frozen after a foul on it.
    catch_ban: Count  # Cycles until it may try to catch again.
    did: Kind  # The body command accepted in the latest cycle.
    touched: bool  # Whether that command kicked, tackled or caught the ball.
    goalie: bool
    active: bool  # False once sent off, or if the seat is empty.
    yellow_card: bool
    red_card: bool


class Call(Record):
    """One thing that the referee said. `referee.calls` turns it into the server's word."""

    word: Annotated[int, np.int8]  # A Mode or a Notice.
    about: Annotated[int, np.int8]  # A side, or for a card a shirt.


class Referee(Record):
    """What the referee remembers. All zeros is a clean slate, at any time of any match."""

    anchor_x: float  # The ball is stuck if it stays near here.
    anchor_y: float
    offside_x: float  # The line of the latest marks.
    offside_y: float  # With it, the spot of the latest offence.
    strongest: Size  # The largest acceleration that a touch has given the ball in this cycle.
    steps: Count  # Spent in this set piece or wait.
    stuck_steps: Count
    marks: Count  # A bit for each seat that is marked offside.
    marks_side: Side  # Whose kick the marks go back to.
    dashers: Count  # A bit for each seat that dashed in the cycle before.
    toucher: Shirt  # Who touched the ball last. A restart forgets it.
    taker: Shirt  # Who took the set piece, until somebody else touches the ball.
    indirect_kicker: Shirt
    passer: Shirt  # The last two players to kick or tackle, for the back-pass rule.
    earlier_passer: Shirt
    goalie_moves: Count
    call_count: Annotated[int, Between(0, MAX_CALLS)]
    calls: Annotated[Array[Call], MAX_CALLS]  # Those of the latest cycle.
    taker_dashed: bool
    indirect: bool  # No goal counts until a second player touches the ball.
    left_touched: bool  # These four are about the present cycle.
    right_touched: bool
    just_marked: bool
    just_passed: bool
    half_overdue: bool  # The clock reached half-time on leaving a wait, where nobody looks at it.


class World(Record):
    ball: Ball
    noise: Stream
    time: Count
    mode: Mode
    mode_side: Side
    left_score: Count
    right_score: Count
    referee: Referee
    players: Annotated[Array[Player], SEATS]


@jit
def type_of(player: Player, params: Params) -> PlayerType:
    # Unsigned, or each look-up would test for an index from the end.
    return params.types[np.uint32(player.type)]  # type: ignore[index]


@jit
def shirt(player: Player) -> int:
    """A number that names a player: its unum, negated on the right side."""
    return player.side * player.unum


@jit
def seat_of_shirt(world: World, wanted: int) -> int:
    """The seat of the player with that shirt, or -1."""
    for seat in range(len(world.players)):
        if wanted != 0 and shirt(world.players[seat]) == wanted:
            return seat
    return -1


@jit
def holds_ball(world: World, player: Player) -> bool:
    return world.mode == Mode.GOALIE_CATCH_BALL and player.goalie and player.side == world.mode_side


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
