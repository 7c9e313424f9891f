"""Keepaway's record, and the starts and endings that rcssserver's keepaway referee gives it."""

from enum import IntEnum
from typing import Annotated

from soccer_envs.sim.geometry import squared_distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.random import below, random_angle, uniform
from soccer_envs.sim.records import Between, Count, Floats
from soccer_envs.sim.world import LEFT, can_kick, put
from soccer_envs.skills.chasing import NOBODY
from soccer_envs.tasks.definition import Game, Lines, Outcome
from soccer_envs.tasks.nearest import nearest_to_ball

CAPTAIN = 0  # The first seat, so that its action is known before the other keepers move.
HOLD = 0
TURNOVER = 4  # Cycles of the ball in a taker's range.
BOX = 3.0
BALL_INSET = 4.0
CENTRE_BOX = 1.0
# The corners in which keepers start, the one by the ball first, and last the takers'.
CORNERS = ((-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0))
TAKERS_CORNER = 3
APART = 0.61  # The server's trainer cannot set down bodies that overlap.


class Script(IntEnum):
    HAND_CODED = 0
    ALWAYS_HOLD = 1
    RANDOM = 2


class Keepaway(Game):
    length: Annotated[float, Between(10.0, 100.0)] = 20.0  # Of the region along x, in metres.
    width: Annotated[float, Between(10.0, 68.0)] = 20.0  # Of the region along y, in metres.
    script: Script = Script.HAND_CODED  # How keepers choose when no agent chooses for them.
    arrival_speed: Annotated[float, Between(0.0, 3.0)] = 1.7  # Of a pass, in metres a cycle.
    agent_seats: Count
    keepers: Count  # They have the first seats.
    holder: int  # The keeper on the ball, or NOBODY.
    receiver: int  # Of the pass that the holder is making, or NOBODY.
    order: int  # The latest action of an agent that had the choice.
    taken_for: Count  # Cycles towards a turnover.
    chaser: Count  # The keeper that is first to the ball,
    source_x: float  # and where it will pass from.
    source_y: float


def region(game: Keepaway) -> Lines:
    corners = [(0.5 * game.length * x, 0.5 * game.width * y) for x, y in CORNERS]
    return [[*corners, corners[0]]]


@jit
def _draw_place(game: Keepaway, seat: int, first_corner: int) -> None:
    player, dice, is_keeper = game.world.players[seat], game.dice, seat < game.keepers
    corner = (first_corner + seat) % game.keepers if is_keeper else TAKERS_CORNER
    if is_keeper and corner >= TAKERS_CORNER:
        put(player, uniform(dice, -CENTRE_BOX, CENTRE_BOX), uniform(dice, -CENTRE_BOX, CENTRE_BOX))
    else:
        sign_x, sign_y = CORNERS[corner]
        x = 0.5 * game.length - uniform(dice, 0.0, BOX)
        y = 0.5 * game.width - uniform(dice, 0.0, BOX)
        put(player, sign_x * x, sign_y * y)


@jit
def place(game: Keepaway, params: Params) -> None:
    players, ball = game.world.players, game.world.ball
    game.holder = game.receiver = NOBODY
    for seat in range(len(players)):
        game.keepers += players[seat].side == LEFT
    put(ball, BALL_INSET - 0.5 * game.length, BALL_INSET - 0.5 * game.width)
    first_corner = below(game.dice, game.keepers)
    for seat in range(len(players)):
        players[seat].body, crowded = random_angle(game.dice), True
        while crowded:
            _draw_place(game, seat, first_corner)
            crowded = squared_distance(players[seat], ball) < APART**2
            for other in range(seat):
                crowded |= squared_distance(players[seat], players[other]) < APART**2


@jit
def judge(game: Keepaway, params: Params, rewards: Floats) -> Outcome:
    players, ball, keepers = game.world.players, game.world.ball, game.keepers
    for seat in range(len(players)):
        rewards[seat] += players[seat].side
    keeper = nearest_to_ball(game.world, 0, keepers)
    holder = keeper if can_kick(players[keeper], ball, params) else NOBODY
    if holder != game.holder:
        game.holder, game.receiver = holder, NOBODY

    if abs(ball.x) >= 0.5 * game.length or abs(ball.y) >= 0.5 * game.width:
        return Outcome.ERRONEOUS
    if game.taken_for >= TURNOVER:  # The server's referee, too, notices a cycle late.
        return Outcome.FAILURE
    if can_kick(players[nearest_to_ball(game.world, keepers, len(players))], ball, params):
        game.taken_for += 1
    elif holder != NOBODY:
        game.taken_for = 0
    return Outcome.RUNNING
