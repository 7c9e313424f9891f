"""What a kick is worth: its chance of getting through, and the value of where it ends.

Values share one currency, roughly the chance of scoring next, so that a shot, a pass, a dribble and
a clearance can be compared. The curves are our own, tuned by play.
"""

import math

from soccer_envs.sim.geometry import clamp, in_frame, length
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH, PENALTY_AREA_X
from soccer_envs.sim.world import Player, World, kick_reach, type_of
from soccer_envs.skills.moving import acceleration

POSSESSION = 0.02
PER_METRE = 0.0012
AT_GOAL = 0.5
DANGER_RANGE = 36.0
CROWDED = 0.8  # The share of a place's worth that is left with an opponent at hand.
ROOMY = 6.0
START_LAG = 2.5  # Cycles lost to noticing the kick, turning and gathering speed.
RIVAL_STRETCH = 0.1
DOUBT = 0.35  # A race is open within this many cycles, plus DOUBT_RATE for each that it lasts.
DOUBT_RATE = 0.09


@jit
def inside_pitch(x: float, y: float, margin: float) -> tuple[float, float]:
    """The nearest point that is `margin` inside the lines."""
    far, wide = HALF_LENGTH - margin, HALF_WIDTH - margin
    return clamp(x, -far, far), clamp(y, -wide, wide)


@jit
def worth(side: int, x: float, y: float) -> float:
    """The value to `side` of having the ball at a point."""
    to_go = HALF_LENGTH - side * x
    near = max(0.0, 1.0 - length(to_go, 1.25 * y) * (1.0 / DANGER_RANGE))
    return POSSESSION + PER_METRE * (2.0 * HALF_LENGTH - to_go) + AT_GOAL * near * near


@jit
def expected_worth(gain: float, loss: float, odds: float, room: float) -> float:
    """The value of a try for a place worth `gain`, with `room` metres of space once there."""
    space = CROWDED + (1.0 - CROWDED) * clamp(room * (1.0 / ROOMY), 0.0, 1.0)
    return odds * gain * space - (1.0 - odds) * loss


@jit
def roll_time(speed: float, distance: float, params: Params) -> float:
    """The cycles that a ball takes over a distance which it does cover, to within a few percent."""
    end = max(speed - (1.0 - params.ball_decay) * distance, 0.01)
    # The ball slows in step with distance, so its mean speed is a logarithmic mean.
    mean = (speed + end) * (1.0 / 6.0) + math.sqrt(speed * end) * (2.0 / 3.0)
    return 0.5 * (1.0 + params.ball_decay) * distance / mean


@jit
def run_time(player: Player, gap: float, params: Params) -> float:
    """The cycles from a kick until a player has run `gap` metres in answer to it."""
    pace = acceleration(player, params) / (1.0 - type_of(player, params).player_decay)
    return max(player.tackle, player.charged) + min(1.0 + START_LAG * gap, START_LAG + gap / pace)


@jit
def odds_of(lead: float, doubt: float) -> float:
    """A smooth step from 0 to 1 as `lead` goes from -2 `doubt` to 2 `doubt`."""
    share = clamp(0.5 + 0.25 * lead / doubt, 0.0, 1.0)
    return share * share * (3.0 - 2.0 * share)


@jit
def lane(
    world: World,
    side: int,
    axis_x: float,
    axis_y: float,
    speed: float,
    distance: float,
    floor: float,
    params: Params,
) -> tuple[float, float]:
    """The odds that a kick rolls `distance` untouched by the other side, and the room at its end.

    The search stops once the odds are below `floor`.
    """
    ball, arrival = world.ball, roll_time(speed, distance, params)
    odds, nearest, within = 1.0, math.inf, 1.2 * arrival + 1.5
    for seat in range(len(world.players)):
        rival = world.players[seat]
        if rival.side == side or not rival.active:
            continue
        dx, dy = rival.x + 1.5 * rival.vx - ball.x, rival.y + 1.5 * rival.vy - ball.y
        along, across = in_frame(dx, dy, axis_x, axis_y)
        at_end = (distance - along) ** 2 + across * across
        nearest = min(nearest, at_end)
        passing = -1.0 < along < distance and abs(across) < 1.5 + within * (along + 2.0) / distance
        if not passing and at_end > within * within:
            continue
        reach = kick_reach(rival, params) + RIVAL_STRETCH + (1.0 - rival.confidence)
        if rival.goalie and side * rival.x > PENALTY_AREA_X:
            reach += 0.2
        spot, when = distance, arrival
        lead = run_time(rival, math.sqrt(at_end) - reach, params) - arrival
        if passing:  # Its best chance may be on the way, where the ball stops outrunning it.
            pace = speed - (1.0 - params.ball_decay) * along
            beyond = max(0.0, abs(across) - reach) / math.sqrt(max(pace * pace - 1.0, 0.1))
            spot = min(max(along + beyond, speed), distance)
            then = roll_time(speed, spot, params)
            early = run_time(rival, length(spot - along, across) - reach, params) - then
            if early < lead:
                lead, when = early, then
        odds *= odds_of(lead, DOUBT + DOUBT_RATE * when)
        if odds < floor:
            break
    return odds, math.sqrt(nearest) - 0.5 * arrival
