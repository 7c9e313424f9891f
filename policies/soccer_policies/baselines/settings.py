"""Every baseline: how each task is scored, who plays it, and with which settings.

What is left out here has its default in algorithms.py. The budgets are short, and within a task
SB3's take about the same CPU time. docs/baselines.md says how much tuning each learner got.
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
    Trained,
)
from soccer_policies.baselines.scoring import (
    Exam,
    InTurn,
    goal_difference,
    hold_time,
    success,
    team_return,
)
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

MARKING = Benchmark(
    Exam("Return × 100", team_return, games=200, rounds=16),
    {
        "random": Random(),
        "scripted": Script("Greedy marking", {"method": "greedy"}),
        "ppo": PPOSettings(
            steps=350_000, games=64, hidden=(32, 32), n_steps=8, n_epochs=1, gamma=1.0,
            gae_lambda=0.9, ent_coef=0.0,
        ),
        "dqn": DQNSettings(
            steps=250_000, games=32, hidden=(32, 32), batch_size=512, learning_rate=0.001,
            gamma=1.0, n_steps=5, buffer_size=100_000,
        ),
        "method": Trained("Tuned matching"),
    },
)

POSITIONING = Benchmark(
    Exam("Return × 100", team_return, games=200, rounds=16),
    {
        "random": Random(),
        "scripted": Script("Staying at home", {"method": "home"}),
        "ppo": PPOSettings(
            steps=220_000, games=128, hidden=(32, 32), n_steps=8, n_epochs=1, gamma=1.0,
            gae_lambda=0.9, ent_coef=0.0,
        ),
        "dqn": DQNSettings(
            steps=160_000, games=64, hidden=(32, 32), batch_size=512, learning_rate=0.001,
            gamma=1.0, n_steps=5, buffer_size=100_000,
        ),
        "method": Trained("Tuned positioning"),
    },
)

CAPTAIN = {"length": 25.0, "width": 25.0, "agents": "captain"}  # It plays whoever has the ball.
KEEPAWAY = Benchmark(
    Exam("Hold time, s", hold_time, games=30, rounds=10, options=CAPTAIN),
    {
        "random": Random(),
        "scripted": Script("Hand-coded"),
        "ppo": PPOSettings(
            steps=350_000, games=128, hidden=(32, 32), batch_size=512, learning_rate=0.01,
            gamma=0.995, gae_lambda=0.5, ent_coef=0.03, reward_scale=0.01, task_options=CAPTAIN,
        ),
        "dqn": DQNSettings(
            steps=400_000, gamma=0.98, buffer_size=100_000, target_update_interval=5000,
            exploration_final_eps=0.02, reward_scale=0.01, task_options=CAPTAIN,
        ),
        "method": Trained("PPO of train/keepaway.py"),
    },
)

HALF_FIELD = Benchmark(
    Exam("Goals, %", success, games=100, rounds=10),
    {
        "random": Random(),
        "scripted": Script("Scripted striker"),
        "ppo": PPOSettings(
            steps=600_000, batch_size=512, learning_rate=0.004, gae_lambda=0.9, clip_range=0.25,
            ent_coef=0.0, log_std_init=-1.0,
        ),
        "dqn": DQNSettings(
            steps=360_000, games=128, learning_rate=0.002, gamma=0.97, n_steps=8,
            buffer_size=50_000, target_update_interval=2500, exploration_fraction=0.2,
            reward_scale=3.0, task_options={"actions": "commands"},
        ),
        "sac": SACSettings(
            steps=140_000, games=128, gamma=0.97, n_steps=8, buffer_size=50_000, ent_coef=0.002,
            reward_scale=3.0,
        ),
        "method": Trained("PPO of train/half_field.py"),
    },
)

SMALL_MATCH = {"left": 3, "right": 3, "duration": 1000, "right_strength": "weak"}
HELD = {**SMALL_MATCH, "act_every": 6}
SHAPED = {"shaping": 20.0}
MATCH = Benchmark(
    Exam("Goal difference", goal_difference, games=25, rounds=4, options=SMALL_MATCH),
    {
        "random": Random(),
        "scripted": Script("Strong scripted team"),
        "ppo": PPOSettings(
            steps=400_000, games=64, learning_rate=0.01, gamma=0.9, gae_lambda=0.9,
            reward_scale=0.5, task_options=HELD, training_options=SHAPED,
        ),
        "dqn": DQNSettings(
            steps=300_000, games=64, batch_size=512, gamma=0.9, n_steps=5, reward_scale=0.5,
            target_update_interval=5000, task_options=HELD, training_options=SHAPED,
        ),
        "sac": SACSettings(
            steps=150_000, games=64, gamma=0.95, n_steps=5, ent_coef=0.002, reward_scale=0.5,
            task_options={**SMALL_MATCH, "actions": "continuous", "act_every": 3},
            training_options=SHAPED,
        ),
    },
)
# fmt: on

BENCHMARKS = {
    "hassle": HASSLE,
    "pass_selection": PASS_SELECTION,
    "dribble": DRIBBLE,
    "marking": MARKING,
    "positioning": POSITIONING,
    "keepaway": KEEPAWAY,
    "half_field": HALF_FIELD,
    "match": MATCH,
}
