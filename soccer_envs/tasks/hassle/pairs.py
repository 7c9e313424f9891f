"""What a second player on each side adds to the duel: its record, starts, endings and features."""

import math

from soccer_envs.sim.geometry import aim, heading, in_frame, speed, unit
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_WIDTH, inside_pitch
from soccer_envs.sim.random import chance, uniform
from soccer_envs.sim.records import Floats, Share, Size
from soccer_envs.sim.world import World, can_kick, put
from soccer_envs.tasks.definition import Feature, Outcome
from soccer_envs.tasks.features import signed
from soccer_envs.tasks.hassle import endings, features, starts
from soccer_envs.tasks.hassle.features import FAR
from soccer_envs.tasks.hassle.game import ATTACKER, DEFENDER, GOAL_X, KEEPER, Hassle

MARKER, RECEIVER = KEEPER + 1, KEEPER + 2
LINE_MARGIN = 4.0
MARKING_GAP = 4.0
SLOWEST_PASS = 0.6
PASS_WIDTH = 1.5  # A pass goes by within this of the receiver, and PASS_SPREAD more for each metre.
PASS_SPREAD = 0.2

# The lane is the line from the ball to the receiver.
FEATURES = (
    *features.FEATURES,
    Feature("lane_length", 0.0, FAR, "m", 10.0),
    *signed("own_along_lane own_right_of_lane", FAR, "m", 2.0),
    *signed("rival_along_lane rival_right_of_lane", FAR, "m", 2.0),
    *signed("marker_beyond_lane marker_right_of_lane", FAR, "m", 4.0),
    *signed("ball_v_along_lane ball_v_right_of_lane", 3.5, "m/cycle", 1.0),
    *signed("lane_ahead lane_right lane_towards_goal lane_right_of_goal", 1.0, "unit vector", 1.0),
    Feature("pass_under_way", 0.0, 1.0, "flag"),
)
FIRST = len(features.FEATURES)


class PairHassle(Hassle):
    passes: Share = 0.6  # The chance, each cycle, that a pressed attacker looks for the pass.
    pass_reward: float = -1.0  # For a pass that arrives.
    blocker_screen: Size = 0.3  # Metres by which the blocker leans into the lane of the pass.

    pass_caution: float  # As the dribbler's caution, for a pass.
    support_x: float  # The receiver's place, from the ball.
    support_y: float


@jit
def support_place(game: PairHassle) -> tuple[float, float]:
    ball = game.world.ball
    return inside_pitch(ball.x + game.support_x, ball.y + game.support_y, LINE_MARGIN)


@jit
def marking_place(world: World) -> tuple[float, float]:
    """Between the receiver and the goal, which leaves the lane to the defender."""
    receiver = world.players[RECEIVER]
    axis_x, axis_y, _ = aim(receiver.x, receiver.y, GOAL_X, 0.0)
    return receiver.x + MARKING_GAP * axis_x, receiver.y + MARKING_GAP * axis_y


@jit
def place(game: PairHassle, params: Params) -> None:
    starts.place(game, params)
    dice, ball, players = game.dice, game.world.ball, game.world.players
    game.pass_caution = uniform(dice, -0.8, 0.4)
    game.support_x = uniform(dice, -8.0, 2.0)
    game.support_y = uniform(dice, 9.0, 16.0) * (1.0 if chance(dice, 0.5) else -1.0)
    if abs(ball.y + game.support_y) > HALF_WIDTH - LINE_MARGIN:
        game.support_y = math.copysign(game.support_y, -ball.y)
    receiver, marker = players[RECEIVER], players[MARKER]
    x, y = support_place(game)
    put(receiver, x, y)
    x, y = marking_place(game.world)
    put(marker, x, y)
    receiver.body, marker.body = players[ATTACKER].body, heading(ball.x - x, ball.y - y)


@jit
def is_pass(world: World, params: Params) -> bool:
    """Whether the ball is rolling to the receiver. It asks only the world, as a spectator would."""
    ball, receiver, pace = world.ball, world.players[RECEIVER], speed(world.ball)
    if pace < SLOWEST_PASS or can_kick(world.players[ATTACKER], ball, params):
        return False
    dx, dy = receiver.x - ball.x, receiver.y - ball.y
    along, across = in_frame(dx, dy, ball.vx / pace, ball.vy / pace)
    arrives = 0.0 < along < pace / (1.0 - params.ball_decay)
    return arrives and abs(across) < PASS_WIDTH + PASS_SPREAD * along


@jit
def outcome_of(game: Hassle, params: Params) -> Outcome:
    """The duel's endings, but that a pass is played out."""
    world, outcome = game.world, endings.outcome_of(game, params)
    if outcome == Outcome.ERRONEOUS or outcome == Outcome.SUCCESS:
        return outcome
    if can_kick(world.players[RECEIVER], world.ball, params):
        return Outcome.PANIC
    if can_kick(world.players[MARKER], world.ball, params):
        return Outcome.SUCCESS
    if outcome != Outcome.RUNNING and is_pass(world, params):
        return Outcome.TIMEOUT if game.cycle >= game.time_limit else Outcome.RUNNING
    return outcome


@jit
def judge(game: PairHassle, params: Params, rewards: Floats) -> Outcome:
    world, outcome = game.world, outcome_of(game, params)
    game.ball_x, game.ball_y = world.ball.x, world.ball.y
    if outcome != Outcome.RUNNING:
        reward = endings.reward_of(game, outcome, params)
        if outcome == Outcome.PANIC and can_kick(world.players[RECEIVER], world.ball, params):
            reward = game.pass_reward
        for seat in (DEFENDER, ATTACKER, MARKER, RECEIVER):
            rewards[seat] += world.players[seat].side * reward
    return outcome


@jit
def observe(game: Hassle, params: Params, seat: int, out: Floats) -> None:
    features.observe(game, params, seat, out)
    ball, players = game.world.ball, game.world.players
    me, rival = players[seat], players[DEFENDER if seat == ATTACKER else ATTACKER]
    receiver, marker = players[RECEIVER], players[MARKER]
    lane_x, lane_y, out[FIRST] = aim(ball.x, ball.y, receiver.x, receiver.y)
    out[FIRST + 1], out[FIRST + 2] = in_frame(me.x - ball.x, me.y - ball.y, lane_x, lane_y)
    out[FIRST + 3], out[FIRST + 4] = in_frame(rival.x - ball.x, rival.y - ball.y, lane_x, lane_y)
    dx, dy = marker.x - receiver.x, marker.y - receiver.y
    out[FIRST + 5], out[FIRST + 6] = in_frame(dx, dy, lane_x, lane_y)
    out[FIRST + 7], out[FIRST + 8] = in_frame(ball.vx, ball.vy, lane_x, lane_y)
    axis_x, axis_y = unit(me.body)
    out[FIRST + 9], out[FIRST + 10] = in_frame(lane_x, lane_y, axis_x, axis_y)
    axis_x, axis_y, _ = aim(ball.x, ball.y, GOAL_X, 0.0)
    out[FIRST + 11], out[FIRST + 12] = in_frame(lane_x, lane_y, axis_x, axis_y)
    out[FIRST + 13] = is_pass(game.world, params)
