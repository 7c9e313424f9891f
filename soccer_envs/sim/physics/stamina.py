"""Stamina, effort, recovery and capacity."""

from soccer_envs.sim.jit import inline, jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.world import Player, type_of


@jit
def refresh(player: Player, params: Params) -> None:
    """Make the player as fresh as at the start of a half."""
    player.stamina = params.stamina_max
    player.effort = type_of(player, params).effort_max
    player.recovery = params.recover_init
    player.capacity = params.stamina_capacity


@inline
def recover(player: Player, params: Params) -> None:
    """One cycle's recovery, after the dash has been paid for."""
    kind = type_of(player, params)
    if player.stamina <= params.recover_dec_thr * params.stamina_max:
        player.recovery = max(params.recover_min, player.recovery - params.recover_dec)
    if player.stamina <= params.effort_dec_thr * params.stamina_max:
        player.effort = max(kind.effort_min, player.effort - params.effort_dec)
    if player.stamina >= params.effort_inc_thr * params.stamina_max:
        player.effort = min(kind.effort_max, player.effort + params.effort_inc)

    gain = min(player.recovery * kind.stamina_inc_max, params.stamina_max - player.stamina)
    if params.stamina_capacity >= 0.0:
        gain = min(gain, player.capacity)
        player.capacity -= gain
    player.stamina += gain
