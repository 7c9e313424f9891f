"""Hassle: a defender tries to take the ball from a dribbler (Nemesis 2010, section 3).

Actions: 40 dashes and 36 turns. Reward: only at the end, by outcome.
Start: the attacker on the ball 20 m or more from the left goal, the defender 3 to 5 m from it.
End: `erroneous`, `success`, `panic`, `failure`, or `timeout` after 35 cycles.
Versions: v0, the first.
"""

from soccer_envs.sim.commands import Command, no_command
from soccer_envs.sim.jit import jit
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


@jit
def script(game: Hassle, params: Params, seat: int) -> Command:
    if seat == ATTACKER:
        return attack(game, params)
    return defend(game, params) if seat == DEFENDER else no_command()


def hassle(actions: int = 76) -> Task:
    """`actions` is 76, as in the paper, or 19, as in the Brainstormers' neuroHassle."""
    moves = action_sets.moves(actions)
    return Task(
        "hassle",
        version=0,
        game=Hassle,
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
