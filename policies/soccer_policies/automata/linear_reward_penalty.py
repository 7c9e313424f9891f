"""L_RP: equations 1 and 2 of Delta3D 2005. `action` is the paper's i, and ACTIONS is its r."""

from soccer_envs.sim.jit import jit
from soccer_policies.automata.automaton import ACTIONS, Automaton


@jit
def reward(automaton: Automaton, action: int, step: float) -> None:
    """Equation 1, with `step` as a."""
    p = automaton.probabilities
    for j in range(ACTIONS):
        p[j] = p[j] + step * (1.0 - p[j]) if j == action else p[j] * (1.0 - step)


@jit
def penalise(automaton: Automaton, action: int, step: float) -> None:
    """Equation 2, with `step` as b."""
    p = automaton.probabilities
    for j in range(ACTIONS):
        p[j] = p[j] * (1.0 - step) if j == action else step / (ACTIONS - 1) + (1.0 - step) * p[j]
