"""The paper's five outcomes, and what each pays. The paper gives no thresholds; these are ours."""

from soccer_envs.sim.commands import Kind
from soccer_envs.sim.geometry import clamp, in_frame, squared_distance
from soccer_envs.sim.hints import rarely
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.tackling import tackle_probability
from soccer_envs.sim.pitch import is_off_pitch
from soccer_envs.sim.records import Floats
from soccer_envs.sim.world import Ball, can_kick
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.hassle.game import ATTACKER, DEFENDER, GOAL_X, Hassle, goal_distance

LIKELY_TACKLE = 0.75
PANIC_SPEED = 2.0
OVERRUN_LEAD = 1.0
OVERRUN_GAP = 3.0
SURE_SHOT = 10.0
FULL_OFFSET = 15.0  # Metres by which the ball must have moved for the whole offset reward.


@jit
def judge(game: Hassle, params: Params, rewards: Floats) -> Outcome:
    outcome = outcome_of(game, params)
    game.ball_x, game.ball_y = game.world.ball.x, game.world.ball.y
    if outcome != Outcome.RUNNING:
        reward = reward_of(game, outcome, params)
        rewards[DEFENDER] += reward
        rewards[ATTACKER] -= reward
    return outcome


@jit
def outcome_of(game: Hassle, params: Params) -> Outcome:
    ball = game.world.ball
    defender, attacker = game.world.players[DEFENDER], game.world.players[ATTACKER]
    if is_off_pitch(ball, params.ball_size):
        return Outcome.ERRONEOUS
    if can_kick(defender, ball, params) or (
        game.tackle_counts
        and tackle_probability(defender, ball, params.tackle_exponent, params) >= LIKELY_TACKLE
    ):
        return Outcome.SUCCESS
    # Of two conditions the rarer comes first, as a processor then guesses the branch right.
    flew = (ball.x - game.ball_x) ** 2 + (ball.y - game.ball_y) ** 2 > PANIC_SPEED**2
    if rarely(flew) and attacker.did == Kind.KICK and attacker.touched:
        return Outcome.PANIC
    behind = goal_distance(attacker) <= goal_distance(defender) - OVERRUN_LEAD
    if rarely(behind & (squared_distance(defender, ball) > OVERRUN_GAP**2)) or (
        rarely(goal_distance(ball) < SURE_SHOT) and can_kick(attacker, ball, params)
    ):
        return Outcome.FAILURE
    return Outcome.TIMEOUT if game.cycle >= game.time_limit else Outcome.RUNNING


@jit
def reward_of(game: Hassle, outcome: Outcome, params: Params) -> float:
    if outcome == Outcome.SUCCESS:
        return game.success_reward
    if outcome == Outcome.FAILURE:
        return game.failure_reward
    if outcome == Outcome.PANIC:
        return game.shot_reward if _is_on_target(game.world.ball, params) else game.clearance_reward
    if outcome == Outcome.TIMEOUT:
        offset = (goal_distance(game.world.ball) - game.start_distance) / FULL_OFFSET
        return game.timeout_reward + game.timeout_offset_reward * clamp(offset, -1.0, 1.0)
    return game.erroneous_reward


@jit
def _is_on_target(ball: Ball, params: Params) -> bool:
    """Whether the ball is heading between the posts."""
    half = 0.5 * params.goal_width
    _, top = in_frame(GOAL_X - ball.x, -half - ball.y, ball.vx, ball.vy)
    _, bottom = in_frame(GOAL_X - ball.x, half - ball.y, ball.vx, ball.vy)
    return ball.vx < 0.0 and top * bottom <= 0.0
