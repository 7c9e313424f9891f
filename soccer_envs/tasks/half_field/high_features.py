"""HFO's high-level features, in its order: 12, and 6 a team-mate and 3 an opponent of an attacker.

Shots and passes are described from the place of a passer: an attacker itself, and for a defender
the attacker nearest the ball. So both sides get as many features, and all of them mean something.
"""

import math

from soccer_envs.sim.geometry import distance, heading, length, wrap
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH
from soccer_envs.sim.records import Floats
from soccer_envs.sim.world import LEFT, Player, World, can_kick, kick_reach
from soccer_envs.tasks.definition import Feature
from soccer_envs.tasks.half_field.game import DIAGONAL, HalfField, nearest_attacker, proximity
from soccer_envs.tasks.half_field.low_features import STAMINA, acted, flag, nearness, signed, span
from soccer_envs.tasks.half_field.neighbours import rank_of, slot_of

# Places are measured in the half and a margin around it. Middle-level targets share the frame.
MIDDLE_X = 0.5 * HALF_LENGTH
REACH_X = 0.6 * HALF_LENGTH
REACH_Y = 1.1 * HALF_WIDTH
PASS_CONE = 45.0  # To either side of the receiver.
FIRST_RECEIVER = 10


def _place(prefix: str) -> tuple[Feature, ...]:
    return (
        span(f"{prefix}x", MIDDLE_X - REACH_X, MIDDLE_X + REACH_X, "m"),
        span(f"{prefix}y", -REACH_Y, REACH_Y, "m"),
    )


def high_features(attackers: int, defenders: int) -> tuple[Feature, ...]:
    receivers = [f"receiver_{rank}" for rank in range(1, attackers)]
    others = [f"other_{slot}" for slot in range(1, attackers + defenders)]
    return (
        *_place(""),
        span("body", -180.0, 180.0, "deg"),
        *_place("ball_"),
        flag("can_kick"),
        nearness("goal"),
        span("goal_direction", -180.0, 180.0, "deg"),
        span("goal_opening", 0.0, 180.0, "deg"),
        nearness("opponent"),
        *(span(f"{name}_goal_opening", 0.0, 180.0, "deg") for name in receivers),
        *(nearness(f"{name}_opponent") for name in receivers),
        *(span(f"{name}_pass_opening", 0.0, 180.0, "deg") for name in receivers),
        *(
            feature
            for name in others
            for feature in (
                *_place(f"{name}_"),
                Feature(f"{name}_unum", 0.0, 11.0, "shirt number", 11.0),
            )
        ),
        flag("acted"),
        span("stamina", 0.0, STAMINA, ""),
    )


@jit
def _shadow(
    player: Player, rival: Player, middle: float, within: float, params: Params
) -> tuple[float, float]:
    """The directions that a defender covers, from `middle`. Others cover none."""
    gap = distance(player, rival)
    if rival.side == LEFT or gap >= within:
        return math.inf, -math.inf
    centre = wrap(heading(rival.x - player.x, rival.y - player.y) - middle)
    half = heading(gap, 0.5 * kick_reach(rival, params))
    return centre - half, centre + half


@jit
def opening(
    world: World, player: Player, middle: float, half: float, within: float, params: Params
) -> float:
    """The widest gap that defenders nearer than `within` leave, `half` either side of `middle`."""
    widest = 0.0
    for first in range(-1, len(world.players)):  # A gap begins at the edge or where a shadow ends.
        start, end = -half, half
        if first >= 0:
            start = _shadow(player, world.players[first], middle, within, params)[1]
        if not -half <= start < half:
            continue
        for seat in range(len(world.players)):
            low, high = _shadow(player, world.players[seat], middle, within, params)
            if high > start and seat != first:
                end = min(end, low)
        widest = max(widest, end - start)
    return widest


@jit
def goal_opening(world: World, player: Player, params: Params) -> float:
    to_go, post = max(HALF_LENGTH - player.x, 0.0), 0.5 * params.goal_width
    top, bottom = heading(to_go, -post - player.y), heading(to_go, post - player.y)
    return opening(world, player, 0.5 * (top + bottom), 0.5 * (bottom - top), math.inf, params)


@jit
def _opponent_proximity(world: World, player: Player) -> float:
    least = DIAGONAL
    for seat in range(len(world.players)):
        if world.players[seat].side != player.side:
            least = min(least, distance(player, world.players[seat]))
    return proximity(least, DIAGONAL)


@jit
def _write_place(out: Floats, at: int, x: float, y: float) -> None:
    out[at], out[at + 1] = (x - MIDDLE_X) / REACH_X, y / REACH_Y


@jit
def observe_high(game: HalfField, params: Params, seat: int, out: Floats) -> None:
    world, me, ball = game.world, game.world.players[seat], game.world.ball
    passer_seat = seat if me.side == LEFT else nearest_attacker(world)
    passer, receivers = world.players[passer_seat], -1
    for index in range(len(world.players)):
        receivers += world.players[index].side == LEFT
    _write_place(out, 0, me.x, me.y)
    out[2] = wrap(me.body) / 180.0
    _write_place(out, 3, ball.x, ball.y)
    out[5] = signed(1.0 * can_kick(me, ball, params))
    out[6] = proximity(length(HALF_LENGTH - me.x, me.y), DIAGONAL)
    out[7] = heading(HALF_LENGTH - me.x, -me.y) / 180.0
    out[9] = _opponent_proximity(world, me)

    first_other = FIRST_RECEIVER + 3 * receivers
    for index in range(len(world.players)):
        other = world.players[index]
        if other.side == LEFT:
            at = 8 if index == passer_seat else FIRST_RECEIVER + rank_of(world, passer_seat, index)
            out[at] = signed(goal_opening(world, other, params) / 180.0)
            if index != passer_seat:
                middle, gap = (
                    heading(other.x - passer.x, other.y - passer.y),
                    distance(passer, other),
                )
                lane = opening(world, passer, middle, PASS_CONE, gap, params)
                out[at + receivers] = _opponent_proximity(world, other)
                out[at + 2 * receivers] = signed(lane / 180.0)
        if index != seat:
            at = first_other + 3 * slot_of(world, seat, index)
            _write_place(out, at, other.x, other.y)
            out[at + 2] = other.unum
    at = first_other + 3 * (len(world.players) - 1)
    out[at], out[at + 1] = acted(me), signed(me.stamina / STAMINA)
