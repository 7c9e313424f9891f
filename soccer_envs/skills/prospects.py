"""What a kick is worth: its chance of getting through, and the value of where it ends.

Values share one currency, roughly the chance of scoring next, so that a shot, a pass, a dribble and
a clearance can be compared. The curves are our own, tuned by play.
"""

import math
from typing import NamedTuple

from soccer_envs.sim.geometry import clamp, in_frame, length, squared_distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH, PENALTY_AREA_X
from soccer_envs.sim.world import Player, World, kick_reach, type_of
from soccer_envs.skills.kicking import strongest_kick
from soccer_envs.skills.moving import acceleration

POSSESSION = 0.04
PER_METRE = 0.0012
OUT_WIDE = 0.38  # The share of that which is lost on a touchline.
AT_GOAL = 0.63
DANGER_RANGE = 55.2
NARROW_ANGLE = 1.4  # A metre to the side of the goal counts as this many in front of it.
CAUTION = 0.37  # How much the other side's prospects weigh against one's own.
CROWDED = 0.819  # The share of a place's worth that is left with an opponent at hand.
ROOMY = 8.5
START_LAG = 2.8  # Cycles lost to noticing the kick, turning and gathering speed.
RIVAL_STRETCH = -0.085
GOALIE_STRETCH = 0.51
DOUBT = 0.44  # A race is open within this many cycles, plus DOUBT_RATE for each that it lasts.
DOUBT_RATE = 0.07
TEED_KICK = 3.2  # The strength of a kick with a cycle's preparation.
UNHURRIED = 2.5  # With no opponent nearer than this, there is time for that.


class Situation(NamedTuple):
    """What a player on the ball works out once, for all its plans."""

    kick: float  # The most that one kick can change the ball's velocity by.
    strike: float  # The same for a shot or a pass, which may be set up first.
    nearest: int  # The seat of the opponent nearest the ball, or -1.


@jit
def size_up(world: World, player: Player, may_tee: bool, params: Params) -> Situation:
    nearest, least = -1, math.inf
    for seat in range(len(world.players)):
        rival = world.players[seat]
        if rival.side != player.side and rival.active:
            squared = squared_distance(rival, world.ball)
            if squared < least:
                nearest, least = seat, squared
    kick = strongest_kick(player, world.ball, params)
    strike = TEED_KICK if may_tee and least > UNHURRIED * UNHURRIED else kick
    return Situation(kick, strike, nearest)


@jit
def worth(side: int, x: float, y: float) -> float:
    """The value to `side` of having the ball at a point."""
    to_go = HALF_LENGTH - side * x
    near = max(0.0, 1.0 - length(to_go, NARROW_ANGLE * y) * (1.0 / DANGER_RANGE))
    progress = PER_METRE * (2.0 * HALF_LENGTH - to_go) * (1.0 - y * y * (OUT_WIDE / HALF_WIDTH**2))
    return POSSESSION + progress + AT_GOAL * near * near


@jit
def loss_at(side: int, x: float, y: float) -> float:
    """The cost to `side` of losing the ball at a point."""
    return CAUTION * worth(-side, x, y)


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
    odds, nearest, within = 1.0, math.inf, 1.15 * arrival
    spread = within / distance
    for seat in range(len(world.players)):
        rival = world.players[seat]
        if rival.side == side or not rival.active:
            continue
        dx, dy = rival.x + 1.5 * rival.vx - ball.x, rival.y + 1.5 * rival.vy - ball.y
        along, across = in_frame(dx, dy, axis_x, axis_y)
        at_end = (distance - along) ** 2 + across * across
        nearest = min(nearest, at_end)
        passing = -1.0 < along < distance and abs(across) < 1.5 + spread * along
        if not passing and at_end > within * within:
            continue
        reach = kick_reach(rival, params) + RIVAL_STRETCH + (1.0 - rival.confidence)
        if rival.goalie and side * rival.x > PENALTY_AREA_X:
            reach += GOALIE_STRETCH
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
