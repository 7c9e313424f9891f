"""What a duellist observes. "Rival" is the other one; "goal" is the defended goal for both."""

from soccer_envs.sim.geometry import distance, heading, in_frame, speed, unit, wrap
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import Floats
from soccer_envs.tasks.definition import Feature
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


def _signed(names: str, bound: float, unit: str, scale: float) -> tuple[Feature, ...]:
    return tuple(Feature(name, -bound, bound, unit, scale) for name in names.split())


# The paper's nine inputs. Its frame has the player at the origin and x towards the rival.
PAPER_FEATURES = (
    Feature("rival_distance", 0.0, FAR, "m", 3.0),
    Feature("ball_goal_distance", 0.0, 120.0, "m", 30.0),
    *_signed("own_vx own_vy", 1.2, "m/cycle", 0.4),
    Feature("rival_speed", 0.0, 1.2, "m/cycle", 0.4),
    *_signed("ball_x ball_y", FAR, "m", 3.0),
    *_signed("own_body rival_body_to_goal strategic_angle", 180.0, "deg", 90.0),
    Feature("stamina", 0.0, 1.0, "share of stamina_max"),
)
# Ours. Actions are relative to the body, so these are too: ahead of it, and to its right.
FEATURES = (
    *PAPER_FEATURES,
    *_signed("ball_ahead ball_right", FAR, "m", 3.0),
    *_signed("ball_v_ahead ball_v_right", 3.5, "m/cycle", 1.0),
    *_signed("rival_ahead rival_right", FAR, "m", 3.0),
    *_signed("rival_v_ahead rival_v_right own_v_ahead own_v_right", 1.2, "m/cycle", 0.4),
    *_signed("rival_facing_ahead rival_facing_right goal_ahead goal_right", 1.0, "unit vector", 1),
    Feature("ball_distance", 0.0, FAR, "m", 3.0),
    Feature("rival_ball_distance", 0.0, FAR, "m", 1.0),
    Feature("goal_side_lead", -FAR, FAR, "m", 3.0),
    Feature("ball_pitch_y", -40.0, 40.0, "m", 30.0),
    Feature("time_left", 0.0, LONGEST_DUEL, "cycles", 35.0),
)


@jit
def observe(game: Hassle, params: Params, seat: int, out: Floats) -> None:
    ball, players = game.world.ball, game.world.players
    me, rival = players[seat], players[DEFENDER if seat == ATTACKER else ATTACKER]
    dx, dy, ball_dx, ball_dy = rival.x - me.x, rival.y - me.y, ball.x - me.x, ball.y - me.y
    gap, own_goal_distance = distance(me, rival), goal_distance(me)
    to_rival, rival_to_goal = heading(dx, dy), heading(GOAL_X - rival.x, -rival.y)

    axis_x, axis_y = dx / (gap + TINY), dy / (gap + TINY)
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
    out[21], out[22] = unit(rival.body - me.body)
    shrink = 1.0 / (own_goal_distance + TINY)
    out[23], out[24] = in_frame((GOAL_X - me.x) * shrink, -me.y * shrink, axis_x, axis_y)
    out[25] = distance(me, ball)
    out[26] = distance(rival, ball)
    out[27] = goal_distance(rival) - own_goal_distance
    out[28] = ball.y
    out[29] = game.time_limit - game.cycle
