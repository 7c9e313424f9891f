"""What scripted players work from: a survey of the world, and each player's own memory."""

from enum import IntEnum
from typing import Annotated

from soccer_envs.sim.jit import jit
from soccer_envs.sim.random import Stream
from soccer_envs.sim.records import SEATS, Array, Between, Count, Record
from soccer_envs.sim.world import LEFT, TEAM_SIZE, Shirt, Side, World

SeatOrNobody = Annotated[int, Between(-1, 2 * TEAM_SIZE - 1)]
Seats = Annotated[int, Between(0, 2 * TEAM_SIZE)]


class Strength(IntEnum):
    WEAK = 0  # Jogs, keeps to its places, passes only to feet and never tackles.
    MEDIUM = 1  # Also runs flat out, tackles and looks for space.
    STRONG = 2  # Also marks, presses in pairs and plays leading passes.


class Job(IntEnum):
    """What a player's target is for."""

    NONE = 0
    HOME = 1
    SUPPORT = 2
    MARK = 3


class Squad(Record):
    """One side, as anybody who sees the world could work it out."""

    meet_x: float  # Where `fastest` gets to the ball.
    meet_y: float
    offside_x: float  # This side's players must stay behind it.
    first: Seats  # Its seats run from here up to `stop`.
    stop: Seats
    goalies: Annotated[int, Between(0, 1)]
    fastest: SeatOrNobody  # A goalie only while it has the ball.
    cycles: Count  # Until `fastest` can kick the ball; 0 if it can now.
    blocker: SeatOrNobody  # Best placed between the other side's ball and the goal.
    presser: SeatOrNobody  # `fastest`, if it has the ball or joins the blocker.


class Survey(Record):
    squads: Annotated[Array[Squad], 2]
    focus_x: float  # Where the ball will next be played.
    focus_y: float
    owner: Side  # The side that will play it there; 0 for a tie.
    touches: Seats  # How many players kicked, tackled or caught the ball in the latest cycle.
    toucher: Shirt  # One of them, or else a player whom the ball ran into.


class Mind(Record):
    """One player's memory. No player reads another's."""

    x: float  # Its target while off the ball.
    y: float
    tolerance: float
    power: float
    course: float  # The direction of its dribble.
    touch_vx: float  # The dribble's planned touch.
    touch_vy: float
    touch_cycles: Count
    carry_left: Count  # Cycles until the dribble is thought over.
    job: Job
    patience: Count  # Cycles until the target is thought over.
    coasting: Count  # Cycles for which its last dash, or its rest, will still do.
    held: Count  # Cycles in a row with the ball in reach.
    waited: Count  # Cycles at the ball in this set piece.
    barred: Shirt  # Took the set piece, so may not touch the ball next.
    barred_for: Count
    own_ball: bool  # Its side played the ball last, so a catch would be a back pass.


class Play(Record):
    """What a task's record needs for the team to play: `class Match(Play, Game)`."""

    left_strength: Strength = Strength.STRONG  # Of the left side's scripts and agents' skills.
    right_strength: Strength = Strength.STRONG  # The same for the right side.
    dice: Stream
    world: World
    survey: Survey
    minds: Annotated[Array[Mind], SEATS]


@jit
def squad_of(game: Play, side: int) -> Squad:
    return game.survey.squads[0 if side == LEFT else 1]


@jit
def side_of(game: Play, seat: int) -> int:
    return game.world.players[seat].side


@jit
def strength_of(game: Play, seat: int) -> Strength:
    return game.left_strength if game.world.players[seat].side == LEFT else game.right_strength
