"""The other players: moved on while unseen, and matched to sightings that carry no number."""

import math

from soccer_envs.sim.commands import Kind
from soccer_envs.sim.geometry import RADIANS, clamp, in_frame, unit, wrap
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.movement import move_player
from soccer_envs.sim.tracker.belief import FADING, UNKNOWN, Belief, distance_variance, older
from soccer_envs.sim.tracker.field_of_view import cone_of, rule_out
from soccer_envs.sim.vision.senses import Detail, SeenPlayer, Senses, roster_place
from soccer_envs.sim.world import Player

WANDER_VARIANCE = 0.4**2  # Of one unseen cycle; a runner's error then grows with time.
CLEAR_MATCH = 6.0  # A misfit below which a sighting may claim its track before the others.
WIDEST_MARGIN = 2.0
PERSISTENCE = 1.2  # A push of 1.5 times its velocity would keep a runner at its speed.
STANDING = 0.01
FORGOTTEN_VARIANCE = 3.0**2
NOBODY = -1


@jit
def coast(belief: Belief, seat: int, senses: Senses, quiet: Params) -> None:
    """Move the others through a cycle as if they ran on, ever more slowly."""
    for index in range(len(belief.tracks)):
        other, track = belief.world.players[index], belief.tracks[index]
        other.active = not senses.absent[roster_place(other.side, other.unum)]
        if index == seat:
            continue
        if abs(other.vx) + abs(other.vy) > STANDING:
            other.ax, other.ay = PERSISTENCE * other.vx, PERSISTENCE * other.vy
            move_player(other, quiet, belief.world.noise)
        other.tackle, other.did, other.touched = max(0, other.tackle - 1), Kind.NONE, False
        other.confidence *= FADING
        track.variance = min(UNKNOWN, track.variance + WANDER_VARIANCE * (2 * track.age + 1))
        track.age = older(track.age)


@jit
def take_in_players(belief: Belief, seat: int, senses: Senses, params: Params) -> None:
    """Give each sighting a track: by number, then where the fit is clear, then as best it can."""
    me, placed = belief.world.players[seat], 0
    for limit in (-math.inf, CLEAR_MATCH, math.inf):
        for index in range(senses.player_count):
            seen = senses.players[index]
            if not placed >> index & 1 and (seen.unum > 0 or limit > 0.0):
                ray_x, ray_y = unit(me.body + me.neck + seen.direction)
                match = _find(belief, seat, seen, ray_x, ray_y, limit, params)
                if match != NOBODY:
                    _take_in(belief, me, match, seen, ray_x, ray_y, params)
                    placed |= 1 << index

    cone = cone_of(me)
    for index in range(len(belief.tracks)):
        other, track = belief.world.players[index], belief.tracks[index]
        if track.age > 0 and other.confidence > 0.0:
            margin = min(WIDEST_MARGIN, 2.0 * math.sqrt(track.variance))
            if rule_out(other, me, cone, margin, params):
                other.confidence = 0.0
                track.variance += FORGOTTEN_VARIANCE


@jit
def _find(
    belief: Belief,
    seat: int,
    seen: SeenPlayer,
    ray_x: float,
    ray_y: float,
    limit: float,
    params: Params,
) -> int:
    """The seat with the sighting's number, or else the likeliest one not yet seen this cycle."""
    me, best = belief.world.players[seat], NOBODY
    along_variance = distance_variance(seen.distance, params.quantize_step)
    for index in range(len(belief.tracks)):
        other, track = belief.world.players[index], belief.tracks[index]
        if track.age == 0 or seen.side == -other.side or not other.active:
            continue
        if seen.unum == other.unum:
            return index
        if seen.unum == 0:
            along, across = in_frame(other.x - me.x, other.y - me.y, ray_x, ray_y)
            misfit = (along - seen.distance) ** 2 / (track.variance + along_variance)
            misfit += across**2 / (track.variance + 0.05 * along_variance)
            if misfit < limit:  # A vague track fits anything, and so explains it less well.
                misfit += 2.0 * math.log(1.0 + track.variance / (1.0 + along_variance))
                if misfit < limit:
                    best, limit = index, misfit
    return best


@jit
def _take_in(
    belief: Belief,
    me: Player,
    index: int,
    seen: SeenPlayer,
    ray_x: float,
    ray_y: float,
    params: Params,
) -> None:
    other, track = belief.world.players[index], belief.tracks[index]
    # The direction is taken as seen. The coarser distance is averaged, within its rounding.
    along, _ = in_frame(other.x - me.x, other.y - me.y, ray_x, ray_y)
    variance = distance_variance(seen.distance, params.quantize_step)
    gain, rounding = track.variance / (track.variance + variance), math.sqrt(3.0 * variance)
    along = seen.distance + clamp((1.0 - gain) * (along - seen.distance), -rounding, rounding)
    other.x, other.y = me.x + along * ray_x, me.y + along * ray_y
    other.confidence, track.age, track.variance = 1.0, 0, gain * variance
    if seen.detail == Detail.CLOSE:
        return

    other.tackle = (other.tackle or max(0, params.tackle_cycles - 1)) if seen.tackling else 0
    other.did, other.touched = Kind.KICK if seen.kicked else Kind.NONE, seen.kicked
    if seen.detail == Detail.FULL:
        sideways = RADIANS * seen.direction_change * along
        vx, vy = in_frame(seen.distance_change, sideways, ray_x, -ray_y)
        other.vx, other.vy = me.vx + vx, me.vy + vy
        other.body = wrap(me.body + me.neck + seen.body)
        other.neck = wrap(seen.head - seen.body)
