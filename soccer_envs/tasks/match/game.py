"""A match's record, its rewards and its end."""

from typing import Annotated

from soccer_envs.sim.geometry import distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.modes import is_ball_dead
from soccer_envs.sim.params import PLAYER_TYPES, Params
from soccer_envs.sim.pitch import HALF_LENGTH
from soccer_envs.sim.random import below
from soccer_envs.sim.records import Between, Floats, Size
from soccer_envs.sim.world import LEFT, RIGHT, Mode
from soccer_envs.skills.chasing import NOBODY
from soccer_envs.skills.team import Play, squad_of
from soccer_envs.tasks.definition import Game, Outcome
from soccer_envs.tasks.match.tally import Tally, count_events

LONGEST = 2**31 - 1
APPROACH = 0.5  # A metre nearer the ball, as a share of a metre of the ball's progress.


class Match(Play, Game):
    duration: Annotated[int, Between(1, LONGEST)] = LONGEST  # Cycles, unless full time is sooner.
    act_every: Annotated[int, Between(1, LONGEST)] = 1  # Cycles for which an action is held.
    shaping: Size = 0.0  # The weight of the shaping reward.
    heterogeneous: bool = False  # Deal player types anew each episode, the same to both sides.
    lead: int  # The left side's, when rewards were last given.
    left_potential: float
    right_potential: float
    tally: Tally


@jit
def deal_types(game: Match) -> None:
    """Give each outfield number a type of its own, the same on both sides."""
    varied = PLAYER_TYPES - 1  # A prime, so that any stride visits every type.
    start, stride = below(game.dice, varied), 1 + below(game.dice, varied - 1)
    for seat in range(len(game.world.players)):
        player = game.world.players[seat]
        if not player.goalie:
            player.type = 1 + (start + stride * player.unum) % varied


@jit
def potential(game: Match, side: int) -> float:
    """The ball's progress, less the side's distance from it, in half-lengths of the pitch."""
    world, seat = game.world, squad_of(game, side).fastest
    gap = 0.0 if seat == NOBODY else distance(world.players[seat], world.ball)
    return (side * world.ball.x - APPROACH * gap) / HALF_LENGTH


@jit
def judge(game: Match, params: Params, rewards: Floats) -> Outcome:
    world = game.world
    count_events(game.tally, game)
    lead = world.left_score - world.right_score
    left = float(lead - game.lead)
    right, game.lead = -left, lead
    if game.shaping > 0.0:
        new_left, new_right = potential(game, LEFT), potential(game, RIGHT)
        left += game.shaping * (new_left - game.left_potential)
        right += game.shaping * (new_right - game.right_potential)
        game.left_potential, game.right_potential = new_left, new_right
    if left != 0.0 or right != 0.0:
        for seat in range(len(world.players)):
            rewards[seat] += left if world.players[seat].side == LEFT else right
    if world.mode != Mode.TIME_OVER and world.time < game.duration:
        return Outcome.RUNNING
    return Outcome.WIN if lead > 0 else Outcome.LOSS if lead < 0 else Outcome.DRAW


@jit
def decides(game: Match, params: Params) -> bool:
    """Agents are not asked while the ball is dead."""
    return game.cycle % game.act_every == 0 and not is_ball_dead(game.world.mode)
