"""Learning automata for pass selection (Delta3D 2005, sections 3 and 5), and their relatives.

Their states are in `soccer_envs.tasks.best_corner`, and their feedback is the task's.
"""

from soccer_policies.automata.bandits import play_bandit
from soccer_policies.automata.evaluation import evaluate
from soccer_policies.automata.policy import PassTables
from soccer_policies.automata.search import search_table
from soccer_policies.automata.training import learn

__all__ = ["PassTables", "evaluate", "learn", "play_bandit", "search_table"]
