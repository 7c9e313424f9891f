"""The record of a half-field game, its rewards and its ends."""

import math
from typing import Annotated

from soccer_envs.sim.commands import Kind
from soccer_envs.sim.geometry import length, squared_distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH
from soccer_envs.sim.records import Between, Count, Floats, Size
from soccer_envs.sim.referee.goals import went_between_posts
from soccer_envs.sim.world import LEFT, World, can_kick
from soccer_envs.skills.team import Play
from soccer_envs.tasks.definition import Game, Outcome

DIAGONAL = math.hypot(HALF_LENGTH, 2.0 * HALF_WIDTH)
GOAL_REWARD = 5.0
REACH_REWARD = 1.0
PROGRESS_WEIGHT = 3.0
CAPTURE_CYCLES = 2

Cycles = Annotated[int, Between(1, 2**31 - 1)]


class HalfField(Play, Game):
    """The attackers are the left side, and have the first seats."""

    time_limit: Cycles = 1000  # Cycles until `timeout`.
    untouched_limit: Cycles = 100  # Cycles with the ball in nobody's reach until `timeout`.
    on_ball: bool = False  # One attacker, drawn at random, starts with the ball.
    shaping: Size = 1.0  # Weighs every reward but the goal's; 0 leaves only that.
    ball_x: float  # Where the ball was a cycle ago.
    ball_y: float
    potential: float
    reached: bool
    untouched: Count
    taken: Count  # Cycles in a defender's reach since the attackers last had the ball alone.


class EmptyGoal(HalfField):
    time_limit: Cycles = 500  # Cycles until `timeout`; 1,000 by default in games other than 1v0.


@jit
def proximity(distance: float, farthest: float) -> float:
    """1 on the spot, falling evenly to -1 at `farthest` and beyond."""
    return 1.0 - 2.0 * min(max(distance / farthest, 0.0), 1.0)


@jit
def nearest_attacker(world: World) -> int:
    """The seat of the attacker nearest the ball."""
    nearest, least = 0, math.inf
    for seat in range(len(world.players)):
        squared = squared_distance(world.players[seat], world.ball)
        if world.players[seat].side == LEFT and squared < least:
            nearest, least = seat, squared
    return nearest


@jit
def take_stock(game: HalfField, params: Params) -> float:
    """Note how things stand, and return the shaped reward for what has changed."""
    world, ball = game.world, game.world.ball
    nearest = world.players[nearest_attacker(world)]
    potential = proximity(math.sqrt(squared_distance(nearest, ball)), DIAGONAL)
    potential += PROGRESS_WEIGHT * proximity(length(HALF_LENGTH - ball.x, ball.y), DIAGONAL)
    reward = potential - game.potential
    if not game.reached and can_kick(nearest, ball, params):
        game.reached, reward = True, reward + REACH_REWARD
    game.potential, game.ball_x, game.ball_y = potential, ball.x, ball.y
    return reward


@jit
def _ending(game: HalfField, params: Params) -> Outcome:
    world, ball = game.world, game.world.ball
    attacked = defended = saved = False
    for seat in range(len(world.players)):
        player = world.players[seat]
        if player.did == Kind.CATCH and player.touched:
            return Outcome.FAILURE  # With no referee to stop it, a caught ball rolls on.
        if can_kick(player, ball, params):
            attacked |= player.side == LEFT
            defended |= player.side != LEFT
            saved |= player.goalie
    game.untouched = 0 if attacked or defended else game.untouched + 1
    game.taken = game.taken + 1 if defended else 0 if attacked else game.taken

    if ball.x > HALF_LENGTH + params.ball_size:
        scored = went_between_posts(world, game.ball_x, game.ball_y, params)
        return Outcome.SUCCESS if scored else Outcome.ERRONEOUS
    if ball.x < 0.0 or abs(ball.y) > HALF_WIDTH:
        return Outcome.ERRONEOUS
    if saved or game.taken >= CAPTURE_CYCLES:
        return Outcome.FAILURE
    late = game.cycle >= game.time_limit or game.untouched >= game.untouched_limit
    return Outcome.TIMEOUT if late else Outcome.RUNNING


@jit
def judge(game: HalfField, params: Params, rewards: Floats) -> Outcome:
    outcome = _ending(game, params)
    reward = game.shaping * take_stock(game, params)
    if outcome == Outcome.SUCCESS:
        reward += GOAL_REWARD
        game.world.left_score = 1
    for seat in range(len(game.world.players)):
        rewards[seat] += game.world.players[seat].side * reward
    return outcome
