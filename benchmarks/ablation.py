"""What each part of the two papers is worth in goals, against the plain scripted team."""

import time
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
import tyro

from soccer_envs import Runner
from soccer_policies.experiments import contests
from soccer_policies.experiments.jobs import run_jobs
from soccer_policies.experiments.tables import markdown
from soccer_policies.seeds import EVALUATION_SEED
from soccer_policies.team import DELTA3D, NEMESIS
from soccer_policies.team.switches import switchable

RESULTS = Path(__file__).with_name("results") / "ablation"
PARTS = (*DELTA3D, *NEMESIS)
THINKING = "mental_simulation"
STEPS = ("hassle_calls_for_help", "hassle_plays_for_time", "hassle_presses_high")


class Row(NamedTuple):
    title: str
    parts: tuple[str, ...]
    options: dict[str, Any] = {}  # noqa: RUF012 (never changed)


def hassling(*steps: str) -> dict[str, bool]:
    return {step: step in steps for step in STEPS}


ROWS = {
    "plain": Row("None", ()),
    "marking": Row("Marking", ("marking",)),
    "formation": Row("Formation", ("formation",)),
    "positioning": Row("Offensive positioning", ("positioning",)),
    "thinking": Row("Mental simulation", (THINKING,)),
    "hassling": Row("Hassling", ("hassle",), hassling()),
    "help": Row("Hassling, and calls for help", ("hassle",), hassling(STEPS[0])),
    "time": Row("Hassling, and playing for time", ("hassle",), hassling(STEPS[1])),
    "press": Row("Hassling, and the high press", ("hassle",), hassling(STEPS[2])),
    "automata": Row("Delta3D's automata", ("pass_selection",)),
    "dribbler": Row("Delta3D's dribbling network", ("dribble",)),
    "no-thinking": Row("All but mental simulation", tuple(it for it in PARTS if it != THINKING)),
    "full": Row("**The full team**", PARTS),
}


def play(parts: list[str], options: dict[str, Any], matches: int, seed: int) -> dict[str, Any]:
    """The team with these parts plays on the left in even matches and on the right in odd ones."""
    team, on_left = switchable(*PARTS), np.arange(matches) % 2 == 0
    bits = sum(1 << PARTS.index(part) for part in parts)
    sides = {"left_parts": bits * on_left, "right_parts": bits * ~on_left}
    options = {"agents": (), "left_team": team, "right_team": team, **options}
    Runner("match", duration=1, **options).play()  # Compiles before the clock starts.
    runner = Runner("match", matches, **sides, **options)
    started = time.process_time()
    runner.play(seed=seed)
    seconds = (time.process_time() - started) / matches
    return {**contests.contest_of(runner.games, on_left), "seconds": seconds}


def main(
    rows: tuple[str, ...] = tuple(ROWS),
    matches: int = 1000,
    rollout_matches: int = 200,
    vision: Literal["full", "limited"] = "full",
    folder: Path = RESULTS,
    address: str | None = None,
) -> None:
    """Print the table. Rows that `folder` already holds are not played again.

    Args:
        rows: Which to play.
        matches: For each row.
        rollout_matches: For a row with mental simulation.
        vision: Of both teams. Limited vision is about ten times slower.
        folder: Keeps finished rows. Name an empty one to play anew.
        address: A Ray cluster to play on.
    """
    if unknown := set(rows) - ROWS.keys():
        raise SystemExit(f"Error: there is no row {unknown.pop()}. Choose from {', '.join(ROWS)}")
    jobs = {
        name: {
            "parts": ROWS[name].parts,
            "options": ROWS[name].options | ({} if vision == "full" else {"vision": vision}),
            "matches": rollout_matches if THINKING in ROWS[name].parts else matches,
            "seed": EVALUATION_SEED,
        }
        for name in rows
    }
    lines = [
        (ROWS[name].title, *contests.cells_of(contest), f"{contest['seconds']:.2f}")
        for name, contest in run_jobs(play, jobs, folder / vision, address).items()
    ]
    print(markdown(("Parts switched on", *contests.COLUMNS, "CPU s a match"), lines))


if __name__ == "__main__":
    tyro.cli(main)
