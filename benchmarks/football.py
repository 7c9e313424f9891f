"""Checks that scripted matches look like football, prints Markdown, and fails on a miss.

The reference is our own measurement of one match of helios-base against itself on rcssserver 19,
with mixed player types and the server's senses. `tasks/match/tally.py` defines what is counted.
"""

import sys
import time
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import tyro
from numpy.typing import NDArray
from scipy.stats import binomtest, sem

from soccer_envs import Runner
from soccer_envs.sim.referee import Notice
from soccer_envs.sim.world import Mode

# Each must come within a factor of two.
REFERENCE = {
    "Goals": 10,
    "Kicks": 1025,
    "Passes": 149,
    "Completed, %": 84,
    "Possession changes": 46,
}
ALSO_MEASURED = {
    "Completed pass, m": 14, "Tackles that hit": 43, "Fouls": 14, "Kick-ins": 8, "Corners": 6,
    "Goal kicks": 3, "Offsides": 0, "Cycles in play": 4458,
}  # fmt: skip
MISHAPS = (Notice.DROP_BALL, Mode.FREE_KICK_FAULT, Mode.CATCH_FAULT, Mode.BACK_PASS)
MOST_MISHAPS = 0.1  # Of each kind, a match.


@dataclass(frozen=True)
class Settings:
    matches: int = 200
    seed: int = 0
    vision: Literal["full", "limited"] = "full"
    heterogeneous: bool = False
    ladder: bool = True
    """Also play each strength against the one below."""


def play(matches: int, seed: int, **options: Any) -> NDArray[Any]:
    """The final records of scripted matches, each played in a single step."""
    runner = Runner("match", matches, agents=(), threads=1, **options)
    runner.play(seed=seed)
    return runner.snapshot()


def statistics(games: NDArray[Any]) -> dict[str, NDArray[Any]]:
    """Each figure, match by match."""
    tally, world = games["tally"], games["world"]
    return {
        "Goals": world["left_score"] + world["right_score"],
        "Kicks": tally["kicks"],
        "Passes": tally["passes"],
        "Completed, %": 100.0 * tally["completed"] / tally["passes"],
        "Possession changes": tally["possession_changes"],
        "Completed pass, m": tally["passed_metres"] / tally["completed"],
        "Tackles that hit": tally["tackles"],
        "Fouls": tally["calls"][:, Mode.FOUL_CHARGE],
        "Kick-ins": tally["calls"][:, Mode.KICK_IN],
        "Corners": tally["calls"][:, Mode.CORNER_KICK],
        "Goal kicks": tally["calls"][:, Mode.GOAL_KICK],
        "Offsides": tally["calls"][:, Mode.OFFSIDE],
        "Cycles in play": tally["cycles_in_play"],
    }


def scores(games: NDArray[Any]) -> NDArray[Any]:
    return np.stack([games["world"]["left_score"], games["world"]["right_score"]], axis=1)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def verdict(passed: bool) -> str:
    return "ok" if passed else "MISS"


def compare(games: NDArray[Any]) -> list[bool]:
    header("A match", "Scripted team, 95% interval", "helios-base", "Within a factor of two")
    checks = []
    for name, values in statistics(games).items():
        mean, target, judged = values.mean(), (REFERENCE | ALSO_MEASURED)[name], ""
        if name in REFERENCE:
            checks.append(0.5 * target <= mean <= 2.0 * target)
            judged = verdict(checks[-1])
        row(name, f"{mean:.1f} ± {1.96 * sem(values):.1f}", target, judged)
    header("Mishap", f"In {len(games)} matches", f"Under {MOST_MISHAPS} a match")
    for mishap in MISHAPS:
        counts = games["tally"]["calls"][:, mishap]
        checks.append(counts.mean() < MOST_MISHAPS)
        row(mishap.name.lower(), counts.sum(), verdict(checks[-1]))
    return checks


def contest(name: str, goals: NDArray[Any], should_win: bool) -> bool:
    """Report the first column's share of decided matches: above a half, or else about a half."""
    wins, losses = int((goals[:, 0] > goals[:, 1]).sum()), int((goals[:, 0] < goals[:, 1]).sum())
    low, high = binomtest(wins, wins + losses).proportion_ci() if wins + losses else (0.0, 1.0)
    passed = bool(low > 0.5 if should_win else low <= 0.5 <= high)
    record = f"{wins}-{len(goals) - wins - losses}-{losses}"
    mean = "{:.1f} : {:.1f}".format(*goals.mean(axis=0))
    row(name, record, mean, f"{100 * low:.0f} to {100 * high:.0f}", verdict(passed))
    return passed


def main(settings: Settings) -> bool:
    options = {"vision": settings.vision, "heterogeneous": settings.heterogeneous}
    play(1, 0, duration=1, **options)  # Compiles.
    started = time.process_time()
    games = play(settings.matches, settings.seed, **options)
    rate = games["cycle"].sum() / (time.process_time() - started)
    print(f"{rate:,.0f} cycles a CPU second; {games.itemsize:,} bytes a match")
    checks = compare(games)
    header("Contest", "Won-drawn-lost", "Goals", "Decided matches won, %", "Check")
    checks.append(contest("left against right", scores(games), should_win=False))
    for upper, lower in (("strong", "medium"), ("medium", "weak")) if settings.ladder else ():
        half, seed = settings.matches // 2, settings.seed + settings.matches
        home = play(half, seed, left_strength=upper, right_strength=lower, **options)
        away = play(half, seed + half, left_strength=lower, right_strength=upper, **options)
        goals = np.concatenate([scores(home), scores(away)[:, ::-1]])
        checks.append(contest(f"{upper} against {lower}", goals, should_win=True))
    return all(checks)


if __name__ == "__main__":
    sys.exit(0 if main(tyro.cli(Settings, description=__doc__)) else 1)
