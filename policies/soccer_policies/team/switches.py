"""A team whose parts are switched on game by game, so that one kernel plays a whole ablation."""

from functools import cache
from typing import Any

from soccer_envs.sim.jit import jit
from soccer_envs.sim.records import Count, Record
from soccer_envs.sim.world import LEFT
from soccer_envs.skills.team import Team
from soccer_envs.skills.team.parts import either
from soccer_policies.team.line_up import load_part


class Switches(Record):
    left_parts: Count = 0  # A bit for each policy that the left side plays with.
    right_parts: Count = 0  # The same for the right side.


def switchable(*policies: str) -> Team:
    """To be given as both `left_team` and `right_team`. Policy n has the bit 2 ** n.

    They join in the order given, so name a formation before marking.
    """
    team = Team(records=(Switches,))
    for number, policy in enumerate(policies):
        team = _switched(1 << number, load_part(policy).joined(team), team)
    return team


@cache  # Kernels are looked up by the identity of a team's parts.
def _switched(bit: int, on: Team, off: Team) -> Team:
    @jit
    def is_on(game: Any, seat: int) -> bool:
        is_left = game.world.players[seat].side == LEFT
        return bool((game.left_parts if is_left else game.right_parts) & bit)

    return either(is_on, on, off)
