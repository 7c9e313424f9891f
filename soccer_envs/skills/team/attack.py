"""The default parts for a side that has the ball: positioning, passing and dribbling."""

import math

from soccer_envs.sim.commands import Command
from soccer_envs.sim.geometry import aim, in_frame, length, squared_distance
from soccer_envs.sim.jit import jit
from soccer_envs.sim.modes import waives_offside
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import inside_pitch
from soccer_envs.sim.world import Mode, can_kick
from soccer_envs.skills.dribbling import Touch, follow_touch, make_touch
from soccer_envs.skills.goalkeeping import in_own_area
from soccer_envs.skills.passing import plan_direct_pass, plan_leading_pass
from soccer_envs.skills.prospects import Situation, size_up, worth
from soccer_envs.skills.striking import Kick, no_kick
from soccer_envs.skills.team.formation import role_of
from soccer_envs.skills.team.state import Play, Strength, side_of, squad_of, strength_of

PASS_RANGE = 35.0
LEAD_BEHIND = 8.0  # Team-mates farther back get the ball only to their feet.
SUPPORT_RANGE = 30.0
PUSH_BACKS = 3.3  # How far each line moves up from home with the ball, but not past PUSH_LIMIT.
PUSH_HALVES = 11.4
PUSH_FORWARDS = 4.2
PUSH_LIMIT = 29.1
ROAM_AHEAD = 2.5  # How far from home a player looks for space.
ROAM_ACROSS = 4.1
RUN_COST = 0.017  # For each metre, as a share of a place's score.
BLOCKED_LANE = 0.15  # What is left of that score when the lane is shut, or an opponent is there.
MARKED = 0.63
ONSIDE_MARGIN = 0.47
SPOTS = ((0.0, 0.0), (0.5, 1.0), (0.5, -1.0), (-1.0, 0.6), (-1.0, -0.6))


@jit
def situation_of(game: Play, params: Params, seat: int) -> Situation:
    """A set piece is taken with one touch, and nobody sets the ball up again and again."""
    may_tee = game.world.mode == Mode.PLAY_ON and game.minds[seat].held < 3
    return size_up(game.world, game.world.players[seat], may_tee, params)


@jit
def is_onside(game: Play, seat: int, mate: int) -> bool:
    """Whether `mate` may be the next to play a ball that `seat` kicks now."""
    side = side_of(game, seat)
    behind = side * game.world.players[mate].x <= side * squad_of(game, side).offside_x
    return behind or mate == seat or waives_offside(game.world.mode)


@jit
def can_receive(game: Play, params: Params, seat: int, mate: int) -> bool:
    """Whether a pass from `seat` to `mate` is within range and within the rules."""
    other = game.world.players[mate]
    return (
        mate != seat
        and other.active
        and is_onside(game, seat, mate)
        and squared_distance(other, game.world.ball) < PASS_RANGE * PASS_RANGE
    )


@jit
def passing(game: Play, params: Params, seat: int, floor: float) -> Kick:
    """The most valuable pass. It need not look at any that are worth `floor` or less."""
    world, side = game.world, side_of(game, seat)
    player, squad, best = world.players[seat], squad_of(game, side), no_kick()
    situation = situation_of(game, params, seat)
    leads = strength_of(game, seat) == Strength.STRONG
    # Forwards first: a good pass found early cuts the search short.
    for mate in range(squad.stop - 1, squad.first + squad.goalies - 1, -1):
        if not can_receive(game, params, seat, mate):
            continue
        other = world.players[mate]
        option = plan_direct_pass(world, player, other, situation, max(floor, best.value), params)
        if leads and side * (other.x - player.x) > -LEAD_BEHIND:
            to_beat = max(floor, best.value, option.value)
            leading = plan_leading_pass(world, player, other, situation, to_beat, params)
            option = leading if leading.value > option.value else option
        too_short = world.mode == Mode.GOAL_KICK and in_own_area(side, option.x, option.y, -2.0)
        if option.value > best.value and not too_short:
            best = option
    return best


@jit
def dribbling(game: Play, params: Params, seat: int, course: float) -> Command:
    """Make the touch that was planned along `course`, and on later cycles run after it."""
    world, mind = game.world, game.minds[seat]
    player = world.players[seat]
    if mind.carry_left == mind.touch_cycles and can_kick(player, world.ball, params):
        return make_touch(world, player, Touch(mind.touch_vx, mind.touch_vy, 1, 0.0), params)
    return follow_touch(world, player, mind.carry_left, params)


@jit
def stay_onside(game: Play, side: int, x: float) -> float:
    return side * min(side * x, side * squad_of(game, side).offside_x - ONSIDE_MARGIN)


@jit
def positioning(game: Play, params: Params, seat: int, x: float, y: float) -> tuple[float, float]:
    """The most open place near the home (x, y) to be passed to."""
    side, found = side_of(game, seat), game.survey
    player, depth = game.world.players[seat], role_of(game, seat)[0]
    push = PUSH_BACKS if depth < 0.5 else PUSH_HALVES if depth < 1.5 else PUSH_FORWARDS
    x = stay_onside(game, side, side * min(side * x + push, max(side * x, PUSH_LIMIT)))
    if (
        strength_of(game, seat) == Strength.WEAK
        or (x - found.focus_x) ** 2 + (y - found.focus_y) ** 2 > SUPPORT_RANGE * SUPPORT_RANGE
        or depth < 0.5
    ):
        return x, y
    best_x, best_y, best = x, y, -math.inf
    for ahead, across in SPOTS:
        spot_x, spot_y = inside_pitch(
            x + side * ROAM_AHEAD * ahead, y + side * ROAM_ACROSS * across, 3.0
        )
        spot_x = stay_onside(game, side, spot_x)
        gain = worth(side, spot_x, spot_y)
        ease = 1.0 - RUN_COST * min(length(spot_x - player.x, spot_y - player.y), 20.0)
        if gain * ease <= best:  # Even if it were wide open.
            continue
        score = gain * openness(game, side, spot_x, spot_y) * ease
        if score > best:
            best_x, best_y, best = spot_x, spot_y, score
    return best_x, best_y


@jit
def openness(game: Play, side: int, x: float, y: float) -> float:
    """Up to 1 for a point with a clear lane from the ball and no opponent near."""
    from_x, from_y = game.survey.focus_x, game.survey.focus_y
    axis_x, axis_y, distance = aim(from_x, from_y, x, y)
    rivals, nearest, narrowest = squad_of(game, -side), 36.0, 0.5
    for seat in range(rivals.first, rivals.stop):
        rival = game.world.players[seat]
        along, across = in_frame(rival.x - from_x, rival.y - from_y, axis_x, axis_y)
        nearest = min(nearest, (along - distance) ** 2 + across * across)
        slope = abs(across) / along
        narrowest = min(narrowest, slope if min(along, distance - along) > 0.0 else 0.5)
    lane = BLOCKED_LANE + (1.0 - BLOCKED_LANE) * 2.0 * narrowest
    space = MARKED + (1.0 - MARKED) * math.sqrt(nearest) / 6.0
    return lane * space
