"""Checks that scripted matches look like football, prints Markdown, and fails on a miss.

The reference is our own measurement of one match of helios-base against itself on rcssserver 19,
with mixed player types and the server's senses. `soccer_envs.tasks.match.tally` does the counting.
"""

import sys
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import tyro
from numpy.typing import NDArray

from soccer_envs import Runner
from soccer_envs.sim.referee import Notice
from soccer_envs.sim.world import Mode
from soccer_policies.experiments import contests
from soccer_policies.experiments.statistics import mean
from soccer_policies.experiments.tables import markdown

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
MISS = "MISS"


@dataclass(frozen=True)
class Settings:
    matches: int = 200
    seed: int = 0
    vision: Literal["full", "limited"] = "full"
    heterogeneous: bool = False
    ladder: bool = True
    """Also play each strength against the one below."""


def play(matches: int, seed: int, **options: Any) -> NDArray[Any]:
    """The final records of scripted matches."""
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


def verdict(passed: bool) -> str:
    return "ok" if passed else MISS


def beside_reference(games: NDArray[Any]) -> str:
    rows = []
    for name, values in statistics(games).items():
        it, target = mean(values), (REFERENCE | ALSO_MEASURED)[name]
        judged = verdict(0.5 * target <= it.value <= 2.0 * target) if name in REFERENCE else ""
        rows.append((name, it.plus_minus(1), target, judged))
    return markdown(("A match", "Scripted team", "helios-base", "Within a factor of two"), rows)


def mishaps(games: NDArray[Any]) -> str:
    counts = {it.name.lower(): games["tally"]["calls"][:, it] for it in MISHAPS}
    rows = [(name, it.sum(), verdict(it.mean() < MOST_MISHAPS)) for name, it in counts.items()]
    return markdown(("Mishap", f"In {len(games)} matches", f"Under {MOST_MISHAPS} a match"), rows)


def contest(name: str, goals: NDArray[Any], should_win: bool) -> tuple[str, ...]:
    """The first column's share of decided matches must be above a half, or else about a half."""
    result = {"scored": goals[:, 0], "conceded": goals[:, 1]}
    wins = contests.wins_of(result)
    passed = wins.low > 0.5 if should_win else wins.low <= 0.5 <= wins.high
    return name, *contests.cells_of(result), verdict(passed)


def main(settings: Settings) -> bool:
    options = {"vision": settings.vision, "heterogeneous": settings.heterogeneous}
    games = play(settings.matches, settings.seed, **options)
    rows = [contest("left against right", scores(games), should_win=False)]
    for upper, lower in (("strong", "medium"), ("medium", "weak")) if settings.ladder else ():
        half, seed = settings.matches // 2, settings.seed + settings.matches
        home = play(half, seed, left_strength=upper, right_strength=lower, **options)
        away = play(half, seed + half, left_strength=lower, right_strength=upper, **options)
        goals = np.concatenate([scores(home), scores(away)[:, ::-1]])
        rows.append(contest(f"{upper} against {lower}", goals, should_win=True))
    ladder = markdown(("Contest", *contests.COLUMNS, "Check"), rows)
    print(report := "\n\n".join((beside_reference(games), mishaps(games), ladder)))
    return MISS not in report


if __name__ == "__main__":
    sys.exit(0 if main(tyro.cli(Settings, description=__doc__)) else 1)
