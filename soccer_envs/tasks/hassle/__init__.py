"""A defender tries to take the ball from a dribbler, as in section 3 of the Nemesis 2010 team
description paper. The seats are `defender`, who guards the left goal, `attacker`, and a motionless
`keeper`. With `players=2` the attacker may also pass to a `receiver`, whom a `marker` follows.

Actions: 20 dashes backwards with power 100 to 5, 20 forwards with power 5 to 100, and 36 turns by
-170 to 180 degrees. An attacker that is an agent also has 36 kicks: with power 15, 40 or 100, each
towards -150 to 180 degrees.

Rewards: only at the end, by outcome, from 1 for a success to -1 for a failure. The attacking side
gets the negative.

Starts: the attacker is on the ball, 20 m or more from the goal, and the defender 3 to 5 m from it.
A receiver is 9 to 16 m to one side, with its marker between it and the goal.

Ends: `erroneous` if the ball leaves the pitch; `success` if the defender can kick it or would
likely hit it with a tackle, or the marker can kick it; `panic` if the attacker kicks it away, or a
pass arrives; `failure` if the defender is overrun, or the attacker has the ball within 10 m of the
goal; or `timeout` after 35 cycles.

Versions: v0, the first.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from soccer_envs.sim.commands import Command, no_command
from soccer_envs.sim.jit import is_jit, jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.world import LEFT, RIGHT
from soccer_envs.tasks.definition import Seat, Task
from soccer_envs.tasks.hassle import actions as action_sets
from soccer_envs.tasks.hassle import pairs
from soccer_envs.tasks.hassle.attackers import attack
from soccer_envs.tasks.hassle.defenders import defend
from soccer_envs.tasks.hassle.endings import judge
from soccer_envs.tasks.hassle.features import FEATURES, observe
from soccer_envs.tasks.hassle.game import ATTACKER, DEFENDER, Hassle
from soccer_envs.tasks.hassle.pair_scripts import pair_script, screen
from soccer_envs.tasks.hassle.starts import place


@dataclass(frozen=True)
class Attacker:
    """A `@jit` function that plays the attacker, and a record of fields it adds to the game."""

    play: Callable[[Any, Params], Command] = attack
    record: type | None = None


@dataclass(frozen=True)
class Hassler:
    """The same for the defender."""

    play: Callable[[Any, Params], Command] = defend
    record: type | None = None


POPULATION, SCRIPTS = Attacker(), Hassler()


def with_records(game: type, *players: Attacker | Hassler) -> type:
    """A task's record with the fields that its players bring."""
    records = tuple(player.record for player in players if player.record)
    return type(game.__name__, (game, *records), {}) if records else game


def hassle(
    actions: int = 76,
    attacker: Attacker = POPULATION,
    hassler: Hassler = SCRIPTS,
    players: int = 1,
) -> Task:
    """The duel.

    Args:
        actions: 76, as in the paper, or the 19 of the Brainstormers' neuroHassle.
        attacker: Dribbles when that seat is not an agent's. By default, the styles of `attackers`.
        hassler: Defends when that seat is not an agent's. By default, the script `defender`.
        players: 1 or 2 on each side, besides the keeper.
    """
    for name, given, kind, choice in (
        ("attacker", attacker, Attacker, "attackers"),
        ("hassler", hassler, Hassler, "defender"),
    ):
        if not (isinstance(given, kind) and is_jit(given.play)):
            raise TypeError(
                f"{name} must be an instance of {kind.__name__} whose play is marked with @jit; "
                f"got {given!r}. To choose one of the built-in ones, use `{choice}`."
            )
    if isinstance(players, bool) or players not in (1, 2):
        raise ValueError(f"players must be 1 or 2; got {players!r}")
    moves, dribble = action_sets.moves(actions), attacker.play
    challenge = screen if players == 2 and hassler == SCRIPTS else hassler.play

    @jit
    def script(game: Any, params: Params, seat: int) -> Command:
        if seat == ATTACKER:
            return dribble(game, params)
        return challenge(game, params) if seat == DEFENDER else no_command()

    duel = Task(
        "hassle",
        version=0,
        game=with_records(Hassle, attacker, hassler),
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
    if players == 1:
        return duel
    return replace(
        duel,
        game=with_records(pairs.PairHassle, attacker, hassler),
        seats=(*duel.seats, Seat("marker", LEFT, unum=3), Seat("receiver", RIGHT, unum=10)),
        features=pairs.FEATURES,
        place=pairs.place,
        judge=pairs.judge,
        observe=pairs.observe,
        script=pair_script(script),
    )
