"""Every baseline: how each task is scored, who plays it, and with which settings.

What is left out here has its default in algorithms.py. The budgets are short, and within a task
they take about the same CPU time. docs/baselines.md says how much tuning each learner got.
"""

from dataclasses import dataclass

from soccer_policies.baselines.algorithms import DQNSettings, PPOSettings, SACSettings, Settings
from soccer_policies.baselines.players import (
    Automata,
    Dribbler,
    NeuroHassle,
    Player,
    Random,
    Script,
)
from soccer_policies.baselines.scoring import Exam, InTurn, goal_difference, success
from soccer_policies.dribbler.evaluation import DEFENDERS
from soccer_policies.dribbler.learning import SPARRING
from soccer_policies.neuro_hassle.settings import BEST


@dataclass(frozen=True)
class Benchmark:
    exam: Exam
    players: dict[str, Player | Settings]


# fmt: off
DUEL_TRAINING = {"varied_starts": BEST.varied_starts, "tired_starts": BEST.tired_starts}
HASSLE = Benchmark(
    Exam("Success, %", success, games=500, rounds=8, options={"attackers": "unseen"}),
    {
        "random": Random(),
        "scripted": Script("Blocker"),
        "ppo": PPOSettings(
            steps=1_000_000, games=1024, n_steps=8, batch_size=2048, learning_rate=0.02,
            gamma=0.98, clip_range=0.35, ent_coef=0.006, training_options=DUEL_TRAINING,
        ),
        "dqn": DQNSettings(
            steps=1_000_000, hidden=(128, 64), learning_rate=0.005, gamma=0.97, n_steps=12,
            buffer_size=25_000, target_update_interval=1250, exploration_fraction=0.1,
            exploration_final_eps=0.02, training_options=DUEL_TRAINING,
        ),
        "neuro_hassle": NeuroHassle("neuroHassle", steps=1_000_000),
    },
)

DRIBBLE_TRAINING = {"defender": InTurn(SPARRING), "varied_starts": 0.5}
DRIBBLE = Benchmark(
    Exam("Success, %", success, games=450, rounds=8, options={"defender": InTurn(DEFENDERS)}),
    {
        "random": Random(),
        "scripted": Script("Scripted attackers"),
        "ppo": PPOSettings(
            steps=450_000, learning_rate=0.01, ent_coef=0.02, training_options=DRIBBLE_TRAINING,
        ),
        "dqn": DQNSettings(
            steps=450_000, batch_size=512, learning_rate=0.005, gamma=0.97, n_steps=5,
            buffer_size=50_000, target_update_interval=5000, training_options=DRIBBLE_TRAINING,
        ),
        "dribbler": Dribbler("Dribbling network", steps=458_752),
    },
)

PASSING_TRAINING = {"feedback": "graded"}
PASS_SELECTION = Benchmark(
    Exam("Goal difference", goal_difference, games=6, rounds=5, options={"whole_match": True}),
    {
        "random": Random(),
        "scripted": Script("Scripted passer"),
        "ppo": PPOSettings(steps=350_000, games=32, gamma=0.8, training_options=PASSING_TRAINING),
        "dqn": DQNSettings(
            steps=350_000, games=32, batch_size=512, gamma=0.8, n_steps=1, learning_starts=2000,
            training_options=PASSING_TRAINING,
        ),
        "paper": Automata("Automata, the paper's", "paper", episodes=8000),
        "pooled": Automata("Automata, pooled", "pooled", episodes=8000),
    },
)
# fmt: on

BENCHMARKS = {"hassle": HASSLE, "dribble": DRIBBLE, "pass_selection": PASS_SELECTION}
