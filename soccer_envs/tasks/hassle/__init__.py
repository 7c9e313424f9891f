"""Hassle: a defender tries to take the ball from a dribbler (Nemesis 2010, section 3).

Actions: 40 dashes and 36 turns. Reward: only at the end, by outcome.
Start: the attacker on the ball 20 m or more from the left goal, the defender 3 to 5 m from it.
End: `erroneous`, `success`, `panic`, `failure`, or `timeout` after 35 cycles.
Versions: v0, the first.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from soccer_envs.sim.commands import Command, no_command
from soccer_envs.sim.jit import is_jit, jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.world import LEFT, RIGHT
from soccer_envs.tasks.definition import Seat, Task
from soccer_envs.tasks.hassle import actions as action_sets
from soccer_envs.tasks.hassle.attackers import attack
from soccer_envs.tasks.hassle.defenders import defend
from soccer_envs.tasks.hassle.endings import judge
from soccer_envs.tasks.hassle.features import FEATURES, observe
from soccer_envs.tasks.hassle.game import ATTACKER, DEFENDER, Hassle
from soccer_envs.tasks.hassle.starts import place


@dataclass(frozen=True)
class Attacker:
    """A `@jit` function that plays the attacker, and a record of fields it adds to the game."""

    play: Callable[[Any, Params], Command] = attack
    record: type | None = None


POPULATION = Attacker()


def hassle(actions: int = 76, attacker: Attacker = POPULATION) -> Task:
    """`actions` is 76, as in the paper, or 19, as in the Brainstormers' neuroHassle."""
    if not (isinstance(attacker, Attacker) and is_jit(attacker.play)):
        raise TypeError(
            f"attacker must be an Attacker whose play is marked with @jit; got {attacker!r}. "
            "To choose a style of the built-in ones, use `attackers`."
        )
    moves, play = action_sets.moves(actions), attacker.play

    @jit
    def script(game: Hassle, params: Params, seat: int) -> Command:
        if seat == ATTACKER:
            return play(game, params)
        return defend(game, params) if seat == DEFENDER else no_command()

    return Task(
        "hassle",
        version=0,
        game=type("Hassle", (Hassle, attacker.record), {}) if attacker.record else Hassle,
        seats=(
            Seat("defender", LEFT, unum=2),
            Seat("attacker", RIGHT, unum=11, actions=len(moves) + len(action_sets.KICKS)),
            # Motionless. It keeps outside programs from shooting at an empty goal from 30 m.
            Seat("keeper", LEFT, unum=1, goalie=True),
        ),
        actions=len(moves),
        features=FEATURES,
        place=place,
        commands=action_sets.commands_for(moves + action_sets.KICKS),
        judge=judge,
        observe=observe,
        script=script,
    )
