"""Each dribbling style's strength, to set beside helios-base's on the real server."""

import numpy as np
import tyro

from soccer_envs.runner import Autoreset, Runner
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.hassle.game import ATTACKER, DEFENDER, GOAL_X, Attackers
from soccer_policies.experiments.tables import markdown
from soccer_policies.neuro_hassle.evaluation import play_duels
from soccer_policies.seeds import EVALUATION_SEED

DEFENDERS = ("naive", "interceptor", "blocker")


def unopposed_gain(attackers: str, games: int = 1000) -> float:
    """Metres a cycle gained on the goal's centre, from rest until the shot or the time-out."""
    options = {"attackers": attackers, "defender": "standing"}
    runner = Runner("hassle", games, agents=(), autoreset=Autoreset.NEXT_STEP, **options)
    runner.reset(EVALUATION_SEED)
    x, y = (runner.games["world"]["players"][axis] for axis in "xy")
    x[:, DEFENDER], y[:, DEFENDER] = GOAL_X - 4.0, 0.0  # Out of the way, and never overrun.
    running, gains = np.ones(games, bool), []
    while running.any():
        before = np.hypot(x[:, ATTACKER] - GOAL_X, y[:, ATTACKER])
        outcomes = runner.step(np.zeros((games, 0), int)).outcomes
        gains.append((before - np.hypot(x[:, ATTACKER] - GOAL_X, y[:, ATTACKER]))[running])
        running &= outcomes == Outcome.RUNNING
    return float(np.concatenate(gains).mean())


def main(episodes: int = 10_000) -> None:
    """Print a row a style or mix, from this many standard starts a cell."""
    rows = []
    for name in (member.name.lower() for member in Attackers):
        lost = (play_duels(each, episodes, attackers=name) == Outcome.SUCCESS for each in DEFENDERS)
        shares = [f"{100 * each.mean():.1f}" for each in lost]
        rows.append((f"`{name}`", f"{unopposed_gain(name):.2f}", *shares))
    losses = (f"Lost to {defender}, %" for defender in DEFENDERS)
    print(markdown(("Attackers", "Unopposed, m a cycle", *losses), rows))


if __name__ == "__main__":
    tyro.cli(main)
