"""Learned tables as a passing part. How they share the work with the team's passer is ours."""

import math
from typing import Any

from soccer_envs.sim.geometry import aim
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.random import uniform
from soccer_envs.sim.records import Record
from soccer_envs.sim.world import Mode
from soccer_envs.skills.passing import plan_pass_to
from soccer_envs.skills.striking import Kick, speed_to_arrive
from soccer_envs.skills.team import Play, Team
from soccer_envs.skills.team.attack import can_receive, situation_of
from soccer_envs.skills.team.state import side_of, squad_of
from soccer_envs.tasks.best_corner import CORNERS, best_corner, neighbour
from soccer_policies.automata.chooser import KICKING
from soccer_policies.automata.training import Tables
from soccer_policies.caching import cache_by_value


class Advice(Record):
    automata_vetted: bool = True  # Play a table's kick only if the team values it above its own.


@jit
def _nearest_receiver(game: Play, params: Params, seat: int, x: float, y: float) -> int:
    """It may be the kicker itself, which then runs on to its own pass."""
    squad, best, least = squad_of(game, side_of(game, seat)), seat, math.inf
    for mate in range(squad.first + squad.goalies, squad.stop):
        player = game.world.players[mate]
        squared = (player.x - x) ** 2 + (player.y - y) ** 2
        if squared < least and (mate == seat or can_receive(game, params, seat, mate)):
            best, least = mate, squared
    return best


@cache_by_value
def with_tables(team: Team, tables: Tables) -> Team:
    cumulative, own_passing = tables[:, KICKING].cumsum(axis=-1), team.passing

    @jit
    def passing(game: Any, params: Params, seat: int, floor: float) -> Kick:
        world, best = game.world, own_passing(game, params, seat, floor)
        player = world.players[seat]
        if world.mode != Mode.PLAY_ON or player.goalie:
            return best
        state, draw, corner = best_corner(world, seat), uniform(game.dice, 0.0, 1.0), 0
        while corner < CORNERS - 1 and cumulative[player.unum - 1, state, corner] <= draw:
            corner += 1
        x, y = neighbour(player, corner)
        if not game.automata_vetted:
            gap = aim(world.ball.x, world.ball.y, x, y)[2]
            return Kick(x, y, speed_to_arrive(gap, 0.0, params), 0.0, 1.0)
        mate = world.players[_nearest_receiver(game, params, seat, x, y)]
        situation, to_beat = situation_of(game, params, seat), max(floor, best.value)
        advised = plan_pass_to(world, player, mate, x, y, situation, to_beat, params)
        return advised if advised.value > best.value else best

    return team.with_parts(passing=passing, records=(Advice,))
