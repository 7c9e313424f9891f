"""What a duellist observes. "Rival" is the other one; "goal" is the defended goal for both."""

from soccer_envs.sim.geometry import distance, heading, in_frame, speed, unit, wrap
from soccer_envs.sim.jit import inline, jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import Floats
from soccer_envs.sim.world import can_kick
from soccer_envs.tasks.definition import Feature
from soccer_envs.tasks.features import signed
from soccer_envs.tasks.hassle.game import (
    ATTACKER,
    DEFENDER,
    GOAL_X,
    LONGEST_DUEL,
    Hassle,
    goal_distance,
)

FAR = 60.0
TINY = 1e-9


# The paper's nine inputs. Its frame has the player at the origin and x towards the rival.
PAPER_FEATURES = (
    Feature("rival_distance", 0.0, FAR, "m", 3.0),
    Feature("ball_goal_distance", 0.0, 120.0, "m", 30.0),
    *signed("own_vx own_vy", 1.2, "m/cycle", 0.4),
    Feature("rival_speed", 0.0, 1.2, "m/cycle", 0.4),
    *signed("ball_x ball_y", FAR, "m", 3.0),
    *signed("own_body rival_body_to_goal strategic_angle", 180.0, "deg", 90.0),
    Feature("stamina", 0.0, 1.0, "share of stamina_max"),
)
# Ours. Actions are relative to the body, so these are too: ahead of it, and to its right.
FEATURES = (
    *PAPER_FEATURES,
    *signed("ball_ahead ball_right", FAR, "m", 3.0),
    *signed("ball_v_ahead ball_v_right", 3.5, "m/cycle", 1.0),
    *signed("rival_ahead rival_right", FAR, "m", 3.0),
    *signed("rival_v_ahead rival_v_right own_v_ahead own_v_right", 1.2, "m/cycle", 0.4),
    *signed("rival_facing_ahead rival_facing_right goal_ahead goal_right", 1.0, "unit vector", 1),
    Feature("ball_distance", 0.0, FAR, "m", 3.0),
    Feature("rival_ball_distance", 0.0, FAR, "m", 1.0),
    Feature("goal_side_lead", -FAR, FAR, "m", 3.0),
    Feature("ball_pitch_y", -40.0, 40.0, "m", 30.0),
    # The ball from the player, in frames that a turn of the body leaves as they are.
    *signed("ball_along_path ball_right_of_path", FAR, "m", 2.0),
    *signed("ball_towards_goal ball_right_of_goal", FAR, "m", 2.0),
    *signed("rival_along_facing rival_right_of_facing", FAR, "m", 2.0),
    *signed("ball_direction_ahead ball_direction_right", 1.0, "unit vector", 1.0),
    Feature("ball_speed", 0.0, 3.5, "m/cycle", 1.0),
    Feature("rival_on_ball", 0.0, 1.0, "flag"),
    Feature("time_left", 0.0, LONGEST_DUEL, "cycles", 35.0),
)
_SIDEWAYS = (
    "own_vy",
    "ball_y",
    "own_body",
    "rival_body_to_goal",
    "strategic_angle",
    "ball_pitch_y",
)


def mirror(features: tuple[Feature, ...]) -> tuple[float, ...]:
    """What each feature is multiplied by when the game is reflected in the pitch's long axis."""
    return tuple(-1.0 if f.name in _SIDEWAYS or "_right" in f.name else 1.0 for f in features)


@jit
def _direction(x: float, y: float, size: float) -> tuple[float, float]:
    shrink = 1.0 / (size + TINY)
    return x * shrink, y * shrink


@inline
def observe(game: Hassle, params: Params, seat: int, out: Floats) -> None:
    ball, players = game.world.ball, game.world.players
    me, rival = players[seat], players[DEFENDER if seat == ATTACKER else ATTACKER]
    dx, dy, ball_dx, ball_dy = rival.x - me.x, rival.y - me.y, ball.x - me.x, ball.y - me.y
    gap, own_goal_distance = distance(me, rival), goal_distance(me)
    ball_distance, ball_speed = distance(me, ball), speed(ball)
    to_rival, rival_to_goal = heading(dx, dy), heading(GOAL_X - rival.x, -rival.y)

    axis_x, axis_y = _direction(dx, dy, gap)
    out[0] = gap
    out[1] = goal_distance(ball)
    out[2], out[3] = in_frame(me.vx, me.vy, axis_x, axis_y)
    out[4] = speed(rival)
    out[5], out[6] = in_frame(ball_dx, ball_dy, axis_x, axis_y)
    out[7] = wrap(me.body - to_rival)
    out[8] = wrap(rival.body - rival_to_goal)
    out[9] = wrap(to_rival + 180.0 - rival_to_goal)
    out[10] = me.stamina / params.stamina_max

    axis_x, axis_y = unit(me.body)
    out[11], out[12] = in_frame(ball_dx, ball_dy, axis_x, axis_y)
    out[13], out[14] = in_frame(ball.vx, ball.vy, axis_x, axis_y)
    out[15], out[16] = in_frame(dx, dy, axis_x, axis_y)
    out[17], out[18] = in_frame(rival.vx, rival.vy, axis_x, axis_y)
    out[19], out[20] = in_frame(me.vx, me.vy, axis_x, axis_y)
    facing_x, facing_y = unit(rival.body)
    out[21], out[22] = in_frame(facing_x, facing_y, axis_x, axis_y)
    goal_x, goal_y = _direction(GOAL_X - me.x, -me.y, own_goal_distance)
    out[23], out[24] = in_frame(goal_x, goal_y, axis_x, axis_y)
    out[25] = ball_distance
    out[26] = distance(rival, ball)
    out[27] = goal_distance(rival) - own_goal_distance
    out[28] = ball.y
    path_x, path_y = _direction(ball.vx, ball.vy, ball_speed)
    out[29], out[30] = in_frame(ball_dx, ball_dy, path_x, path_y)
    out[31], out[32] = in_frame(ball_dx, ball_dy, goal_x, goal_y)
    out[33], out[34] = in_frame(dx, dy, facing_x, facing_y)
    ball_x, ball_y = _direction(ball_dx, ball_dy, ball_distance)
    out[35], out[36] = in_frame(ball_x, ball_y, axis_x, axis_y)
    out[37] = ball_speed
    out[38] = can_kick(rival, ball, params)
    out[39] = game.time_limit - game.cycle
