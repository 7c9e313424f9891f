"""Hold times of the scripted and the learned keepers, as the tables of docs/guides/keepaway.md."""

import json
import runpy
import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from pathlib import Path

import numpy as np
import tyro

from soccer_envs import Runner
from soccer_envs.tasks.keepaway.choices import DEGREES_A_METRE, SAFE_DISTANCE, WORTH_A_PASS
from soccer_policies.baselines.scoring import EVALUATION_SEED
from soccer_policies.experiments.jobs import run_jobs
from soccer_policies.experiments.statistics import mean
from soccer_policies.experiments.tables import markdown
from soccer_policies.keepaway.evaluation import CYCLES_A_SECOND, SCRIPTS, hold_time, in_words
from soccer_policies.keepaway.learning import STEPS

RESULTS = Path(__file__).with_name("results") / "keepaway"
RUNS = Path("runs", "keepaway-benchmark")
EPISODES = 2000
# Keepers, the region's side in metres, and the seeds that are trained.
SETUPS = ((3, 25.0, 5), (3, 20.0, 1), (4, 25.0, 0), (5, 25.0, 0))


def scripted(keepers, size, script, games=EPISODES, **options):
    return hold_time(games, keepers=keepers, length=size, width=size, script=script, **options)


def learned(keepers, size, steps, seed):
    script = runpy.run_path(str(Path(__file__).parents[1] / "train" / "keepaway.py"))
    out = RUNS / f"{keepers}-{size:g}-{steps}-{seed}"
    wishes = {"keepers": keepers, "size": size, "steps": steps, "seed": seed}
    with redirect_stdout(sys.stderr):
        script["main"](script["Arguments"](out=out, overwrite=True, **wishes))
    metrics = json.loads((out / "metrics.json").read_text())
    return {**metrics["hold_times"]["ppo"], "curve": metrics["curve"]}


def over_seeds(results):
    if len(results) < 2:
        return "".join(f"{in_words(result)}, one seed" for result in results)
    return in_words(asdict(mean([result["value"] for result in results])))


def on_server(folder):
    """The hand-coded keepers on 4 servers, and in the simulator."""
    setup = {"keepers": 3, "size": 20.0, "script": "hand_coded"}
    jobs = {"3v2-20/server": {**setup, "games": 4, "rounds": 75, "backend": "server"}}
    for name, result in run_jobs(scripted, jobs | {"3v2-20/hand_coded": setup}, folder).items():
        print(f"{name}: {in_words(result)} s, {result['out']:.0%} out")


def with_threshold(keepers, threshold):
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


def larger_sides(folder):
    """Why the hand-coded keepers do badly in 4v3 and 5v4."""
    jobs = {
        f"{keepers}v{keepers - 1}-25/over-{least:g}": {"keepers": keepers, "threshold": least}
        for keepers in (4, 5)
        for least in (WORTH_A_PASS, 0.0)
    }
    for name, result in run_jobs(with_threshold, jobs, folder).items():
        print(f"{name}: {in_words(result)} s, {result['stuck']:.0%} end with no pass on")
    setup = {"keepers": 4, "takers": 2, "size": 25.0, "script": "hand_coded"}
    for name, result in run_jobs(scripted, {"4v2-25/hand_coded": setup}, folder).items():
        print(f"{name}: {in_words(result)} s")


def main(
    folder: Path = RESULTS,
    steps: int = STEPS,
    address: str | None = None,
    server: bool = False,
    sides: bool = False,
) -> None:
    """Results in `folder` are kept: name another to measure anew. `address` is a Ray cluster's.

    With `server`, compare one script on rcssserver with the simulator instead.
    With `sides`, look into the short holds of larger sides.
    """
    if server:
        return on_server(folder)
    if sides:
        return larger_sides(folder)
    rows = []
    for keepers, size, seeds in SETUPS:
        name, setup = f"{keepers}v{keepers - 1}-{size:g}", {"keepers": keepers, "size": size}
        jobs = {f"{name}/ppo-{n}": {**setup, "steps": steps, "seed": n} for n in range(seeds)}
        runs = list(run_jobs(learned, jobs, folder, address).values())
        jobs = {f"{name}/{script}": {**setup, "script": script} for script in SCRIPTS}
        cells = [name, *map(in_words, run_jobs(scripted, jobs, folder, address).values())]
        cells += [over_seeds(runs), " ".join(f"{run['value']:.1f}" for run in runs)]
        rows.append([*cells, " ".join(f"{run['curve'][-1]['seconds']:.0f}" for run in runs)])
    print(markdown(["Setup", *SCRIPTS, "PPO", "Each seed", "CPU s a seed"], rows))


if __name__ == "__main__":
    tyro.cli(main)
