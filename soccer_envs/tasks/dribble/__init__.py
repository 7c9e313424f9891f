"""Dribble: one player carries the ball past a defender. Delta3D 2005 (section 2) says only that its
agents dribble with a small network, so the task is our own. It has the seats and scripts of
`hassle`, but the agent is the attacker. Every seat sees the duel from the attacker's place, with
the opponent nearest the ball as its rival. Near the goal, that may be the keeper.

Actions: 0 runs on, 1 shields the ball for a cycle, and the other 36 are touches: straight on or in
one of 11 directions from the line to the goal, each to be met again after 2, 6 or 14 dashes. A
touch that cannot be made becomes a hold. A step lasts until the ball is next in reach. A defender
that is an agent chooses which of the five scripts it follows until then. Each action's
`clearance` feature is the distance by which the defender would miss the ball, held between -1.5 and
2 m. A touch that cannot be made has -2, below every other.

Rewards: 1 for a success, and 0.3 more for the 15 m, paid bit by bit while the ball is in reach. The
defender gets the negative.

Starts: the attacker has the ball 20 m or more from the left goal, with the defender 3 to 10 m away.

Ends: `success` with the ball in reach and 15 m nearer the goal, and the defender passed; `failure`
if the defender can kick the ball, or its tackle would hit three times in four; `erroneous` if the
ball leaves the pitch; `timeout` after 60 cycles.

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
    """The dribbling duel.

    Args:
        attacker: Plays the dribbler when that seat is not an agent's.
        hassler: The same for the defender.
    """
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
