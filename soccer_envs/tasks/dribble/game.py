"""The task's record, its starts and its endings."""

from typing import Annotated

from soccer_envs.sim.geometry import heading
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.tackling import tackle_probability
from soccer_envs.sim.pitch import is_off_pitch
from soccer_envs.sim.random import uniform
from soccer_envs.sim.records import Between, Floats
from soccer_envs.sim.world import can_kick
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.dribble.touches import Outlook, outlook_of
from soccer_envs.tasks.hassle import starts
from soccer_envs.tasks.hassle.endings import LIKELY_TACKLE
from soccer_envs.tasks.hassle.game import (
    ATTACKER,
    DEFENDER,
    GOAL_X,
    LONGEST_DUEL,
    Hassle,
    goal_distance,
)

GROUND = 15.0  # Metres to gain towards the goal.
STAND_OFF = 2.0  # The defender starts up to this many times as far away as in hassle.


class Dribble(Hassle):
    """Hassle's record, so that its scripts can play here. Rewards are the dribbler's."""

    time_limit: Annotated[int, Between(1, LONGEST_DUEL)] = 60  # Cycles until a timeout.
    # With a penalty for losing the ball, learners shield it until time is up.
    success_reward: float = 1.0  # For getting past the defender.
    failure_reward: float = 0.0  # For losing the ball to it.
    erroneous_reward: float = 0.0  # For a ball that leaves the pitch.
    timeout_reward: float = 0.0  # For running out of time.
    ground_reward: float = 0.3  # For all 15 m, paid bit by bit while the ball is in reach.
    gained: float  # The share of it that has been paid for.

    # These belong to hassle alone. Without a default, they are not options.
    shot_reward: float = None  # type: ignore[assignment]
    clearance_reward: float = None  # type: ignore[assignment]
    timeout_offset_reward: float = None  # type: ignore[assignment]


@jit
def place(game: Dribble, params: Params) -> None:
    starts.place(game, params)
    defender, attacker = game.world.players[DEFENDER], game.world.players[ATTACKER]
    stretch = uniform(game.dice, 1.0, STAND_OFF)
    defender.x = attacker.x + stretch * (defender.x - attacker.x)
    defender.y = attacker.y + stretch * (defender.y - attacker.y)
    game.dribbler.shot_range = game.dribbler.nerves = 0.0  # Scripts, too, must keep the ball.


@jit
def ground_left(game: Dribble) -> float:
    return goal_distance(game.world.ball) - (game.start_distance - GROUND)


@jit
def attacker_outlook(game: Hassle, params: Params) -> Outlook:
    """The attacker's, as it heads for the goal in the coming cycle."""
    me, touch_left = game.world.players[ATTACKER], max(0, game.dribbler.cycles_left - 1)
    return outlook_of(game.world, me, heading(GOAL_X - me.x, -me.y), touch_left, params)


@jit
def judge(game: Dribble, params: Params, rewards: Floats) -> Outcome:
    outcome, reward = _ending(game, params)
    if can_kick(game.world.players[ATTACKER], game.world.ball, params):
        gained = min(1.0 - ground_left(game) / GROUND, 1.0)
        reward += game.ground_reward * (gained - game.gained)
        game.gained = gained
    rewards[ATTACKER] += reward
    rewards[DEFENDER] -= reward
    return outcome


@jit
def _ending(game: Dribble, params: Params) -> tuple[Outcome, float]:
    ball = game.world.ball
    defender, attacker = game.world.players[DEFENDER], game.world.players[ATTACKER]
    if is_off_pitch(ball, params.ball_size):
        return Outcome.ERRONEOUS, game.erroneous_reward
    tackle = tackle_probability(defender, ball, params.tackle_exponent, params)
    if can_kick(defender, ball, params) or (game.tackle_counts and tackle >= LIKELY_TACKLE):
        return Outcome.FAILURE, game.failure_reward
    is_past = ground_left(game) <= 0.0 and goal_distance(attacker) < goal_distance(defender)
    if is_past and can_kick(attacker, ball, params):
        return Outcome.SUCCESS, game.success_reward
    if game.cycle >= game.time_limit:
        return Outcome.TIMEOUT, game.timeout_reward
    return Outcome.RUNNING, 0.0
