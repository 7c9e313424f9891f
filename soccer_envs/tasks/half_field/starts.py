"""Where the ball and the players start, by the rules of HFO's referee."""

from soccer_envs.sim.geometry import clamp, length, squared_distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH, POST_X
from soccer_envs.sim.random import below, random_angle, uniform
from soccer_envs.sim.world import LEFT, World, put
from soccer_envs.tasks.half_field.game import HalfField, take_stock

SQUARE = 0.2 * HALF_LENGTH
WIDEST = 0.8 * HALF_WIDTH
# Each attacker draws a square of its own. These are their lowest corners, in squares from the ball.
SQUARES = ((-2, -2), (-2, 2), (-1, -1), (-1, 1), (0, -2), (0, 2), (1, -1), (1, 1), (2, -2), (2, 2))
HINDMOST = -0.1
ROOM = 0.7  # The server cannot set up players that overlap anything.
AT_FEET = 0.5


@jit
def _is_crowded(world: World, seat: int, params: Params) -> bool:
    """Whether a player is too near the ball, a post or the player of an earlier seat."""
    player = world.players[seat]
    crowded = squared_distance(player, world.ball) < AT_FEET**2
    for other in range(seat):
        crowded |= squared_distance(player, world.players[other]) < ROOM**2
    return crowded or length(player.x - POST_X, abs(player.y) - 0.5 * params.goal_width) < ROOM


@jit
def place(game: HalfField, params: Params) -> None:
    world, ball, dice = game.world, game.world.ball, game.dice
    put(ball, uniform(dice, 0.0, SQUARE), uniform(dice, -WIDEST, WIDEST))
    attackers = used = 0
    for seat in range(len(world.players)):
        attackers += world.players[seat].side == LEFT
    owner = below(dice, attackers)
    for seat in range(len(world.players)):
        player = world.players[seat]
        player.body = random_angle(dice)
        if player.goalie:
            put(player, HALF_LENGTH, 0.0)
        elif game.on_ball and seat == owner:
            put(player, ball.x - AT_FEET, ball.y)
        elif player.side == LEFT:
            while True:
                square = below(dice, len(SQUARES))
                x = ball.x + SQUARE * (SQUARES[square][0] + uniform(dice, 0.0, 1.0))
                y = ball.y + SQUARE * (SQUARES[square][1] + uniform(dice, 0.0, 1.0))
                put(player, max(x, HINDMOST), clamp(y, -WIDEST, WIDEST))
                in_the_way = game.on_ball and squared_distance(player, ball) < (AT_FEET + ROOM) ** 2
                if not (used >> square & 1 or in_the_way or _is_crowded(world, seat, params)):
                    break
            used |= 1 << square
        else:
            while True:
                x = uniform(dice, HALF_LENGTH - SQUARE, HALF_LENGTH)
                put(player, x, uniform(dice, -WIDEST, WIDEST))
                if not _is_crowded(world, seat, params):
                    break
    take_stock(game, params)
