"""Delta3D's learning automata for pass selection, their relatives, and tabular baselines."""

from soccer_policies.automata.bandits import play_bandit
from soccer_policies.automata.evaluation import evaluate
from soccer_policies.automata.policy import PassTables
from soccer_policies.automata.search import search_table
from soccer_policies.automata.training import learn

__all__ = ["PassTables", "evaluate", "learn", "play_bandit", "search_table"]
