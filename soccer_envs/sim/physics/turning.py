"""Turning the body and the neck."""

from soccer_envs.sim.geometry import clamp, speed, wrap
from soccer_envs.sim.jit import inline, jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.random import Stream, uniform
from soccer_envs.sim.world import Player, type_of


@jit
def turn_error(params: Params, noise: Stream) -> float:
    return 1.0 + uniform(noise, -params.player_rand, params.player_rand)


@jit
def inertia(player: Player, params: Params) -> float:
    """What a turn's moment is divided by: the faster a player moves, the less takes effect."""
    return 1.0 + type_of(player, params).inertia_moment * speed(player)


@inline
def turn(player: Player, moment: float, params: Params, noise: Stream) -> None:
    moment = clamp(moment, params.minmoment, params.maxmoment)  # The server clamps; it never wraps.
    player.pending_turn = turn_error(params, noise) * moment / inertia(player, params)


@jit
def finish_turn(player: Player) -> None:
    player.body = wrap(player.body + player.pending_turn)
    player.pending_turn = 0.0


@jit
def turn_neck(player: Player, moment: float, params: Params) -> None:
    moment = clamp(moment, params.minneckmoment, params.maxneckmoment)
    player.neck = clamp(player.neck + moment, params.minneckang, params.maxneckang)
