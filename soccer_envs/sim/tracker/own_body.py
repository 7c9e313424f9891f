"""Dead reckoning: the player's own command, corrected by what its body reports."""

import math

from soccer_envs.sim.geometry import clamp, heading, polar, speed, wrap
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.physics.collisions import REBOUND
from soccer_envs.sim.physics.cycle import rest
from soccer_envs.sim.physics.movement import move_player
from soccer_envs.sim.tracker.belief import ROUNDING, UNKNOWN, Belief
from soccer_envs.sim.vision.senses import Senses
from soccer_envs.sim.world import Player, type_of

STEP_VARIANCE = 0.012**2  # Of a cycle's travel, as read from the reported velocity.
BUMP_VARIANCE = 0.15**2
LEAST_FACE_VARIANCE = 0.02**2
LEAST_TELLING_SPEED = 0.05


@jit
def reckon(belief: Belief, seat: int, senses: Senses, params: Params, quiet: Params) -> None:
    """Move the player through a cycle, once its command has been executed in the belief."""
    me, track = belief.world.players[seat], belief.tracks[seat]
    turn_variance = ROUNDING * (2.0 * params.player_rand * me.pending_turn) ** 2
    belief.face_variance = min(UNKNOWN, belief.face_variance + turn_variance + LEAST_FACE_VARIANCE)
    move_player(me, quiet, belief.world.noise)
    rest(me, params)
    _take_readings(me, senses, params)

    expected_vx, expected_vy = me.vx, me.vy
    direction = me.neck + senses.speed_direction + 0.5 * _sign(senses.speed_direction)
    bumped = senses.hit_ball or senses.hit_player or senses.hit_post
    if not bumped and min(senses.speed, speed(me)) > LEAST_TELLING_SPEED:
        _steer_by_velocity(belief, me, direction, params)
    me.vx, me.vy = polar(senses.speed, me.body + direction)
    if bumped:
        track.variance += BUMP_VARIANCE
        if not senses.hit_post:  # Finer than the reading of so small a speed.
            me.vx, me.vy = REBOUND * expected_vx, REBOUND * expected_vy
    else:  # The reported velocity holds the cycle's noise, so it tells the true step.
        decay = type_of(me, params).player_decay
        me.x += (me.vx - expected_vx) / decay
        me.y += (me.vy - expected_vy) / decay
        track.variance += STEP_VARIANCE


@jit
def _take_readings(me: Player, senses: Senses, params: Params) -> None:
    if senses.capacity > me.capacity + 0.5 * params.stamina_max:  # A new half.
        me.recovery = params.recover_init
    me.stamina, me.effort, me.capacity = senses.stamina, senses.effort, senses.capacity
    me.view_width, me.tackle, me.charged = senses.view_width, senses.tackle, senses.charged
    me.hit_ball, me.hit_player, me.hit_post = senses.hit_ball, senses.hit_player, senses.hit_post
    # The neck turns without noise, so the reckoned angle is finer than the truncated reading.
    middle = senses.neck + 0.5 * _sign(senses.neck)
    if abs(me.neck - middle) > (1.0 if middle == 0.0 else 0.501):
        me.neck = clamp(middle, params.minneckang, params.maxneckang)


@jit
def _steer_by_velocity(belief: Belief, me: Player, direction: float, params: Params) -> None:
    """A turn leaves the velocity as it was, so its direction from the body shows the turn."""
    error = wrap(heading(me.vx, me.vy) - direction - me.body)
    variance = belief.face_variance + ROUNDING + math.degrees(params.player_rand) ** 2 / 6.0
    if error**2 < 16.0 * variance:
        gain = belief.face_variance / variance
        me.body = wrap(me.body + gain * error)
        belief.face_variance *= 1.0 - gain


@jit
def _sign(value: float) -> float:
    return 0.0 if value == 0.0 else math.copysign(1.0, value)
