"""What a player notes each cycle, because the rules depend on who played the ball last."""

from soccer_envs.sim.jit import inline, jit
from soccer_envs.sim.modes import is_set_piece
from soccer_envs.sim.params import Params
from soccer_envs.sim.world import Mode, shirt
from soccer_envs.skills.chasing import NOBODY
from soccer_envs.skills.team.state import Play, side_of, squad_of

LONGEST_BAR = 200  # Cycles. By then somebody must have touched the ball unseen.


@inline
def take_note(game: Play, params: Params, seat: int) -> None:
    """Bring the seat's memory up to date. Call it once a cycle, before deciding."""
    world, found, mind, side = game.world, game.survey, game.minds[seat], side_of(game, seat)
    own, rivals = squad_of(game, side), squad_of(game, -side)
    mind.held = mind.held + 1 if own.cycles == 0 and own.fastest == seat else 0
    mind.carry_left = max(0, mind.carry_left - 1)
    mind.patience = max(0, mind.patience - 1)

    # Touches may go unseen, so whoever has the ball in reach is taken to play it.
    if (own.cycles == 0 and own.fastest != seat) or found.toucher * side > 0:
        mind.own_ball = True
    elif found.touches > 0 or rivals.cycles == 0:
        mind.own_ball = False

    if world.mode != Mode.PLAY_ON:
        mind.carry_left = 0
        if not is_set_piece(world.mode) or world.mode_side != side:
            mind.barred = mind.waited = 0
        elif own.cycles == 0:
            mind.barred, mind.barred_for = shirt(world.players[own.fastest]), 0
        return
    mind.waited = 0
    if mind.barred != 0:
        mind.barred_for += 1
        reached = own.cycles == 0 and shirt(world.players[own.fastest]) != mind.barred
        touched = found.toucher != 0 and found.toucher != mind.barred
        if reached or touched or rivals.cycles == 0 or mind.barred_for > LONGEST_BAR:
            mind.barred = 0


@jit
def is_barred(game: Play, seat: int, other: int) -> bool:
    """Whether, as `seat` remembers it, `other` took the set piece and must leave the ball alone."""
    return other != NOBODY and game.minds[seat].barred == shirt(game.world.players[other])
