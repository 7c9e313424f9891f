"""Gives each player of `pass_selection` an automaton for each state, inside the compiled game."""

from typing import Annotated

from soccer_envs.sim.jit import jit
from soccer_envs.sim.records import Array, Share
from soccer_envs.sim.world import TEAM_SIZE
from soccer_envs.tasks.best_corner import CORNERS, best_corner
from soccer_envs.tasks.definition import is_agent
from soccer_envs.tasks.pass_selection import Chooser
from soccer_envs.tasks.pass_selection.game import BY_SCRIPT, PassSelection
from soccer_policies.automata.automaton import UNTAUGHT, Automaton, sample
from soccer_policies.automata.rules import Rule, Scheme, best_estimate, update

KICKING, RECEIVING = 0, 1
LAYOUT = (TEAM_SIZE, 2, CORNERS)  # By seat, use and state.


class Learners(Rule):
    """All have defaults, so that they last from episode to episode."""

    second_table: bool = False  # Receive by a table of its own, which shares each kick's feedback.
    pooled: bool = False  # The whole team uses the first seat's tables.
    spread: Share = 0.0  # The share of a kick's feedback that the other states' automata get.
    scripted: bool = False  # Leave every choice to the scripted passer.
    automata: Annotated[Array[Automaton], TEAM_SIZE * 2 * CORNERS] = UNTAUGHT  # type: ignore[assignment]


class LearningGame(Learners, PassSelection):
    """The whole record, for the type checker."""


@jit
def _automaton(game: LearningGame, seat: int, use: int, state: int) -> Automaton:
    table = 2 * (0 if game.pooled else seat) + (use if game.second_table else KICKING)
    return game.automata[CORNERS * table + state]


@jit
def choose(game: LearningGame, seat: int, state: int) -> int:
    if game.scripted:
        return BY_SCRIPT
    use = KICKING if seat == game.turn.kicker else RECEIVING
    return sample(_automaton(game, seat, use, state), game.dice)


@jit
def learn(game: LearningGame, feedback: float, receiver: int) -> None:
    if game.scripted or game.scheme == Scheme.FROZEN:
        return
    kicker, future = game.turn.kicker, 0.0
    if game.scheme == Scheme.Q_LEARNING and receiver >= 0:
        state = best_corner(game.world, receiver)
        future = best_estimate(_automaton(game, receiver, KICKING, state))
    for seat in range(len(game.choices)) if game.second_table else range(kicker, kicker + 1):
        choice = game.choices[seat]
        if choice.turn == game.turn.number and not is_agent(game, seat):
            use = KICKING if seat == kicker else RECEIVING
            for state in range(CORNERS):
                share = 1.0 if state == choice.state else game.spread
                if share > 0.0:
                    automaton = _automaton(game, seat, use, state)
                    update(automaton, game, choice.action, share * feedback, future, game.dice)


AUTOMATA = Chooser(choose, learn, (Learners,))
