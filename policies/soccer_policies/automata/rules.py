"""The schemes by which an automaton learns: the paper's, its relatives, and Q-learning.

Feedback runs from -1, a penalty, to 1, a reward. The linear scheme scales its step by the size of
the feedback; those of fixed structure read only its sign. 0 changes neither.
"""

import math
from enum import IntEnum
from typing import Annotated

from soccer_envs.sim.jit import jit
from soccer_envs.sim.random import Stream, chance
from soccer_envs.sim.records import Between, Record, Share
from soccer_policies.automata.automaton import ACTIONS, Automaton
from soccer_policies.automata.linear_reward_penalty import penalise, reward


class Scheme(IntEnum):
    FROZEN = 0
    LINEAR = 1  # L_RP; L_RI with no penalty step; L_RεP with a small one.
    PURSUIT = 2
    TSETLIN = 3
    KRINSKY = 4
    KRYLOV = 5
    Q_LEARNING = 6


class Rule(Record):
    """How automata learn. The defaults are Delta3D's."""

    scheme: Scheme = Scheme.LINEAR
    reward_step: Share = 0.1  # The paper's a. Also pursuit's rate, and Q-learning's least.
    penalty_step: Share = 0.1  # Its b.
    memory_depth: Annotated[int, Between(1, 1000)] = 4  # Of Tsetlin, Krinsky and Krylov.
    exploration: Share = 0.1  # These two are Q-learning's.
    discount: Share = 0.9


@jit
def best_estimate(automaton: Automaton) -> float:
    best = -math.inf
    for action in range(ACTIONS):
        best = max(best, automaton.estimates[action])
    return best


@jit
def _estimate(automaton: Automaton, action: int, target: float, least_step: float) -> None:
    automaton.trials[action] += 1
    step = max(1.0 / automaton.trials[action], least_step)
    automaton.estimates[action] += step * (target - automaton.estimates[action])


@jit
def _pursue(automaton: Automaton, step: float) -> None:
    """Once every action has been tried, move towards the one with the best mean feedback."""
    best = 0
    for action in range(ACTIONS):
        if automaton.trials[action] == 0:
            return
        if automaton.estimates[action] > automaton.estimates[best]:
            best = action
    reward(automaton, best, step)


@jit
def _be_greedy(automaton: Automaton, exploration: float) -> None:
    best, ties = best_estimate(automaton), 0
    for action in range(ACTIONS):
        ties += automaton.estimates[action] == best
    for action in range(ACTIONS):
        share = (1.0 - exploration) / ties if automaton.estimates[action] == best else 0.0
        automaton.probabilities[action] = share + exploration / ACTIONS


@jit
def _shift(automaton: Automaton, rule: Rule, action: int, rewarded: bool, dice: Stream) -> None:
    """Go deeper into an action's memory, or out of it and so on to the next action."""
    depth = max(automaton.depth, 1)
    if rewarded and rule.scheme == Scheme.KRINSKY:
        depth = rule.memory_depth
    elif rewarded or (rule.scheme == Scheme.KRYLOV and chance(dice, 0.5)):
        depth = min(depth + 1, rule.memory_depth)
    else:
        depth -= 1
    automaton.depth = max(depth, 1)
    reward(automaton, action if depth > 0 else (action + 1) % ACTIONS, 1.0)


@jit
def update(
    automaton: Automaton, rule: Rule, action: int, feedback: float, future: float, dice: Stream
) -> None:
    """Learn from one action. `future` is the next state's value, which only Q-learning reads."""
    if rule.scheme == Scheme.LINEAR:
        if feedback > 0.0:
            reward(automaton, action, feedback * rule.reward_step)
        elif feedback < 0.0:
            penalise(automaton, action, -feedback * rule.penalty_step)
    elif rule.scheme == Scheme.PURSUIT:
        _estimate(automaton, action, feedback, 0.0)
        _pursue(automaton, rule.reward_step)
    elif rule.scheme == Scheme.Q_LEARNING:
        _estimate(automaton, action, feedback + rule.discount * future, rule.reward_step)
        _be_greedy(automaton, rule.exploration)
    elif rule.scheme != Scheme.FROZEN and feedback != 0.0:
        _shift(automaton, rule, action, feedback > 0.0, dice)
