"""Dribble: one player carries the ball past a defender (Delta3D 2005, section 3).

Actions: run on, hold, or one of 36 touches, whenever the ball is in reach. Reward: only at the end.
Start: as in hassle, with the defender 3 to 10 m away.
End: `success` on the ball, 15 m nearer the goal and past the defender; `failure` if the defender
gets to the ball; `erroneous` if it leaves the pitch; or `timeout` after 60 cycles.
Versions: v0, the first.
"""

from dataclasses import replace

from soccer_envs.sim.commands import Command, no_command
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import Floats
from soccer_envs.sim.world import can_kick
from soccer_envs.tasks.definition import Feature, Task
from soccer_envs.tasks.dribble.game import (
    GROUND,
    Dribble,
    attacker_outlook,
    ground_left,
    judge,
    place,
)
from soccer_envs.tasks.dribble.touches import ACTIONS, VIEW, describe, play_action
from soccer_envs.tasks.hassle import POPULATION, SCRIPTS, Attacker, Hassler, hassle, with_records
from soccer_envs.tasks.hassle.defenders import defend
from soccer_envs.tasks.hassle.game import ATTACKER, DEFENDER, LONGEST_DUEL, Defender

FEATURES = (
    *VIEW,
    Feature("ground_left", -GROUND, 4.0 * GROUND, "m", GROUND),
    Feature("time_left", 0.0, LONGEST_DUEL, "cycles", 60.0),
)
SEEN = len(VIEW)


@jit
def commands(game: Dribble, params: Params, seat: int, action: int) -> Command:
    if seat == ATTACKER:
        me, look = game.world.players[ATTACKER], attacker_outlook(game, params)
        command, game.dribbler.cycles_left = play_action(game.world, me, look, action, params)
        return command
    # An action lasts as long as a touch, so a defender chooses a script and not a single dash.
    option, game.defender = game.defender, action  # type: ignore[assignment]
    command = defend(game, params) if seat == DEFENDER else no_command()
    game.defender = option
    return command


@jit
def observe(game: Dribble, params: Params, seat: int, out: Floats) -> None:
    """Every seat sees the duel from the dribbler's place."""
    describe(game.world, game.world.players[ATTACKER], attacker_outlook(game, params), params, out)
    out[SEEN], out[SEEN + 1] = ground_left(game), game.time_limit - game.cycle


@jit
def decides(game: Dribble, params: Params) -> bool:
    return can_kick(game.world.players[ATTACKER], game.world.ball, params)


def dribble(attacker: Attacker = POPULATION, hassler: Hassler = SCRIPTS) -> Task:
    """`attacker` and `hassler` play the dribbler and the defender, where those are no agents."""
    duel = hassle(attacker=attacker, hassler=hassler)
    counts = (len(Defender), ACTIONS, 1)
    return Task(
        "dribble",
        version=0,
        game=with_records(Dribble, attacker, hassler),
        seats=tuple(replace(s, actions=n) for s, n in zip(duel.seats, counts, strict=True)),
        agents=("attacker",),
        actions=ACTIONS,
        features=FEATURES,
        place=place,
        commands=commands,
        judge=judge,
        observe=observe,
        script=duel.script,
        decides=decides,
    )
