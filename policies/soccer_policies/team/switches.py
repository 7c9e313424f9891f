"""A team whose parts are switched on game by game, so that one kernel plays a whole ablation."""

from functools import cache
from typing import Any

from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import Count, Record
from soccer_envs.sim.world import LEFT
from soccer_envs.skills.team import Team
from soccer_envs.skills.team.parts import PARTS
from soccer_policies.storage import load


class Switches(Record):
    left_parts: Count = 0  # A bit for each policy that the left side plays with.
    right_parts: Count = 0  # The same for the right side.


@cache
def switchable(*policies: str) -> Team:
    """To be given as both `left_team` and `right_team`. Policy n has the bit 2 ** n."""
    team = Team(records=(Switches,))
    for number, policy in enumerate(policies):
        joined = load(policy).joined(team)
        pairs = {name: (getattr(joined, name), getattr(team, name)) for name in PARTS}
        changed = {name: _switch(1 << number, *pair) for name, pair in pairs.items()}
        team = joined.with_parts(**changed)
    return team


def _switch(bit: int, on: Any, off: Any) -> Any:
    @jit
    def part(game: Any, params: Params, seat: int, *rest: float) -> Any:
        is_left = game.world.players[seat].side == LEFT
        if (game.left_parts if is_left else game.right_parts) & bit:
            return on(game, params, seat, *rest)
        return off(game, params, seat, *rest)

    return off if on is off else part
