"""An attack's record, and how it ends."""

from enum import IntEnum
from typing import Annotated

from soccer_envs.sim.geometry import length
from soccer_envs.sim.jit import jit
from soccer_envs.sim.modes import restart_side
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH
from soccer_envs.sim.records import SEATS, Array, Between, Record, Size
from soccer_envs.sim.world import LEFT, Mode
from soccer_envs.skills.team import Play, squad_of
from soccer_envs.skills.team.attack import situation_of
from soccer_envs.skills.team.ball_handler import SURE_SHOT, consider_shot
from soccer_envs.tasks.match.game import LONGEST, Match

MOST_ACTIONS = 41  # Of `positioning`, which looks its points up by an order.
Order = Annotated[int, Between(0, MOST_ACTIONS)]


class Ending(IntEnum):
    NONE = 0
    CHANCE = 1  # A goal, or the ball at an attacker's feet with a sure shot.
    TURNOVER = 2  # The defenders have the ball, or the restart.
    CLEARED = 3  # The defenders have put it out of play.
    DRIVEN_BACK = 4
    FOUL = 5  # Or any other stoppage.
    TIMEOUT = 6


class Attack(Record):
    time_limit: Annotated[int, Between(1, LONGEST)] = 200  # Cycles that an attack may last.
    whole_match: bool = False  # Play as in `match`. Only then do `duration` and `shaping` count.
    ending: Ending
    start_distance: Size  # From the ball to the goal under attack.
    orders: Annotated[Array[Order], SEATS]  # An agent's action plus 1; 0 for a scripted seat.


class OpenPlay(Attack, Match):
    """The whole record, for the type checker. A task joins the two as it does any team's."""


@jit
def line_of(depth: float) -> int:
    """0 for a back, 1 for a half and 2 for a forward, from the depth of a player's role."""
    return int(depth + 0.5)


@jit
def is_scripted(game: OpenPlay, seat: int, method: int) -> bool:
    """Whether the team's own part places the seat. `method` is the left side's; 0 is that part."""
    return game.orders[seat] == 0 and (method == 0 or game.world.players[seat].side != LEFT)


@jit
def distance_to_goal(game: Play, attackers: int) -> float:
    return length(attackers * HALF_LENGTH - game.world.ball.x, game.world.ball.y)


@jit
def ending_of(game: OpenPlay, params: Params, attackers: int) -> Ending:
    world, attack = game.world, squad_of(game, attackers)
    if world.mode == Mode.GOAL:
        return Ending.CHANCE if world.mode_side == attackers else Ending.TURNOVER
    if world.mode != Mode.PLAY_ON:
        if restart_side(world) == -attackers:
            return Ending.TURNOVER
        put_out = world.mode == Mode.KICK_IN or world.mode == Mode.CORNER_KICK
        return Ending.CLEARED if put_out else Ending.FOUL
    contested = squad_of(game, -attackers).cycles == 0
    if contested and attack.cycles > 0:
        return Ending.TURNOVER
    if attack.cycles == 0 and not contested:
        seat = attack.fastest
        if consider_shot(game, params, seat, situation_of(game, params, seat)).odds >= SURE_SHOT:
            return Ending.CHANCE
    return Ending.TIMEOUT if game.cycle >= game.time_limit else Ending.NONE
