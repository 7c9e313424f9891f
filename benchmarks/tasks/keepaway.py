"""Hold times of the scripted and the learned keepers: by setup, on larger sides, on the server."""

import subprocess
import sys
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import numpy as np
import tyro

from soccer_envs import Runner
from soccer_envs.tasks.keepaway.choices import DEGREES_A_METRE, SAFE_DISTANCE, WORTH_A_PASS
from soccer_policies.experiments.jobs import run_jobs
from soccer_policies.experiments.runs import read_metrics
from soccer_policies.experiments.statistics import mean
from soccer_policies.experiments.tables import markdown
from soccer_policies.keepaway.evaluation import CYCLES_A_SECOND, SCRIPTS, hold_time, in_words
from soccer_policies.keepaway.learning import STEPS
from soccer_policies.seeds import EVALUATION_SEED

RESULTS = Path(__file__).parents[1] / "results" / "keepaway"
SCRIPT = Path(__file__).parents[2] / "train" / "keepaway.py"
EPISODES = 2000
# Keepers, the region's side in metres, and the seeds that are trained.
SETUPS = ((3, 25.0, 5), (3, 20.0, 1), (4, 25.0, 0), (5, 25.0, 0))


def scripted(keepers: int, size: float, games: int = EPISODES, **options: Any) -> dict[str, float]:
    return hold_time(games, keepers=keepers, length=size, width=size, **options)


def learned(**wishes: Any) -> dict[str, Any]:
    flags = [f"--{name}={value}" for name, value in wishes.items()]
    with TemporaryDirectory() as out:
        command = [sys.executable, SCRIPT, "--out", out, *flags]
        subprocess.run(command, check=True, stdout=sys.stderr)
        metrics = read_metrics(out)
    return {**metrics["hold_times"]["ppo"], "curve": metrics["curve"]}


def with_threshold(keepers: int, threshold: float) -> dict[str, float]:
    """The hand-coded rule at 25 m, played from the features, with any least score for a pass."""
    runner = Runner("keepaway", EPISODES, agents="captain", keepers=keepers, length=25, width=25)
    scales, mates = [feature.scale for feature in runner.task.features], keepers - 1
    step, cycles = runner.reset(seed=EVALUATION_SEED), np.zeros(EPISODES)
    running, stuck = np.ones(EPISODES, bool), np.zeros(EPISODES, bool)
    while running.any():
        seen = step.observations[:, 0] * scales
        scores = DEGREES_A_METRE * seen[:, -2 * mates : -mates] + seen[:, -mates:]
        pressed, is_open = seen[:, keepers] <= SAFE_DISTANCE, scores.max(axis=1) > threshold
        stuck[running] = (pressed & ~is_open)[running]
        step = runner.step(np.where(pressed & is_open, 1 + scores.argmax(axis=1), 0)[:, None])
        cycles += running * step.rewards[:, 0]
        if (ended := step.terminated | step.truncated).any():
            running &= ~ended
            step = runner.reset(mask=ended)
    return {**asdict(mean(cycles / CYCLES_A_SECOND)), "stuck": stuck.mean()}


def over_seeds(runs: list[dict[str, Any]]) -> str:
    if len(runs) < 2:
        return "".join(map(in_words, runs))
    return mean([run["value"] for run in runs]).between()


def by_setup(folder: Path, steps: int, address: str | None) -> str:
    rows = []
    for keepers, size, seeds in SETUPS:
        sides, setup = f"{keepers}v{keepers - 1}", {"keepers": keepers, "size": size}
        name = f"{sides}-{size:g}"
        jobs = {f"{name}/ppo-{n}": {**setup, "steps": steps, "seed": n} for n in range(seeds)}
        runs = list(run_jobs(learned, jobs, folder, address).values())
        jobs = {f"{name}/{script}": {**setup, "script": script} for script in SCRIPTS}
        scripts = map(in_words, run_jobs(scripted, jobs, folder, address).values())
        each = ", ".join(f"{run['value']:.1f}" for run in runs)
        rows.append((f"{sides}, {size:g} m", *scripts, over_seeds(runs), each))
    return markdown(("Setup", *(f"`{script}`" for script in SCRIPTS), "PPO", "Each seed"), rows)


def larger_sides(folder: Path) -> str:
    """Why the hand-coded keepers do badly in 4v3 and 5v4."""
    setup = {"keepers": 4, "takers": 2, "size": 25.0, "script": "hand_coded"}
    [unmarked] = run_jobs(scripted, {"4v2-25/hand_coded": setup}, folder).values()
    rows = [("4v2", in_words(unmarked), "", "")]
    for keepers in (4, 5):
        sides = f"{keepers}v{keepers - 1}"
        jobs = {
            f"{sides}-25/over-{least:g}": {"keepers": keepers, "threshold": least}
            for least in (WORTH_A_PASS, 0.0)
        }
        usual, eager = run_jobs(with_threshold, jobs, folder).values()
        rows.append((sides, in_words(usual), f"{usual['stuck']:.0%}", in_words(eager)))
    stuck = f"Ends with no team-mate over {WORTH_A_PASS:g}"
    return markdown(("Sides", "`hand_coded`", stuck, "Passing whatever the score"), rows)


def on_server(folder: Path) -> str:
    """The hand-coded keepers on 4 servers."""
    setup = {"keepers": 3, "size": 20.0, "script": "hand_coded", "games": 4, "rounds": 75}
    [it] = run_jobs(scripted, {"3v2-20/server": {**setup, "backend": "server"}}, folder).values()
    row = ("3v2, 20 m", setup["games"] * setup["rounds"], in_words(it))
    return markdown(("On rcssserver", "Episodes", "`hand_coded`"), [row])


def main(
    part: Literal["setups", "sides", "server"] = "setups",
    /,
    folder: Path = RESULTS,
    steps: int = STEPS,
    address: str | None = None,
) -> None:
    """Print one table of mean hold times, in seconds.

    Args:
        part: Which. To measure `server` anew, rcssserver must be on the PATH.
        folder: Keeps finished jobs. Name an empty one to measure anew.
        steps: Decisions that PPO learns from.
        address: A Ray cluster to run the setups on.
    """
    if part == "setups":
        print(by_setup(folder, steps, address))
    else:
        print(larger_sides(folder) if part == "sides" else on_server(folder))


if __name__ == "__main__":
    tyro.cli(main)
