"""Switches hassling's options one at a time, on the left, against the plain scripted team."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import tyro
from numpy.typing import NDArray

import soccer_policies
from soccer_envs.runner import Autoreset, Runner
from soccer_envs.sim.world import LEFT, RIGHT, TEAM_SIZE, Mode
from soccer_envs.skills.team import Team
from soccer_policies.experiments.contests import COLUMNS, cells_of, leads_of
from soccer_policies.experiments.jobs import run_jobs
from soccer_policies.experiments.statistics import Estimate, mean, share
from soccer_policies.experiments.tables import markdown
from soccer_policies.neuro_hassle.in_team.roles import LAST_THIRD, Hassling, Role

RESULTS = Path(__file__).parents[1] / "results" / "team_hassling"
SEED = 10**6
SAMPLING = 4  # Cycles between two looks at a match.
ROWS = {
    "defaults": {},
    "no value function": {"hassle_range": 0.0},
    "no lunges": {"hassle_lunges": False},
    "no aim": {"hassle_aims": False},
    "no high press": {"hassle_presses_high": False},
    "calls for help": {"hassle_calls_for_help": True},
}
LEADING = {"plays on": False, "plays for time": True}
MEASURES = {"stamina": "Stamina", "tired": "Tired hassler, %", "won_high": "Balls won high"}


def started(matches: int, **options: Any) -> Runner:
    team = soccer_policies.load("hassle").joined(Team())
    runner = Runner(
        "match", matches, agents=(), threads=1, autoreset=Autoreset.NEXT_STEP, left_team=team,
        **options,
    )  # fmt: skip
    runner.reset(SEED)
    return runner


def steps(runner: Runner) -> Iterator[tuple[NDArray[np.bool_], NDArray[Any]]]:
    """After each step, which games were still in their first match, and the cycles it took."""
    running = np.ones(runner.num_envs, bool)
    while running.any():
        step = runner.step(np.zeros((runner.num_envs, 0), int))
        yield running, step.cycles
        running = running & (step.outcomes == 0)


def hassling(games: NDArray[Any]) -> NDArray[np.bool_]:
    """By game and left seat, whether it has one of the hassler's roles."""
    roles = games["hassle_roles"][:, :TEAM_SIZE]
    return (roles >= Role.HASSLE) & (roles <= Role.CONTAIN)


def contest(matches: int, lead: int = 0, **options: Any) -> dict[str, Any]:
    """Each match's goals, and what the paper's next steps are for."""
    runner, start = started(matches, act_every=SAMPLING, **options), time.process_time()
    games, world = runner.games, runner.games["world"]
    world["left_score"], stamina = lead, world["players"]["stamina"][:, :TEAM_SIZE]
    scored, conceded, looks, total, tired, hassled, won_high, had = np.zeros((8, matches))
    for running, _ in steps(runner):
        scored[running] = world["left_score"][running]
        conceded[running] = world["right_score"][running]
        has, hassler = games["tally"]["possessor"].copy(), hassling(games)
        in_play = running & (world["mode"] == Mode.PLAY_ON)
        won_high += in_play & (has == LEFT) & (had == RIGHT) & (world["ball"]["x"] > LAST_THIRD)
        is_tired = stamina < Hassling.hassle_tired * runner.setups[0].params.stamina_max
        tired += running & (hassler & is_tired).any(axis=1)
        hassled += running & hassler.any(axis=1)
        total += running * stamina[:, 1:].mean(axis=1)
        looks, had = looks + running, has
    measures = {"stamina": total / looks, "tired": 100 * tired / hassled, "won_high": won_high}
    return {
        "scored": scored.astype(int).tolist(),
        "conceded": conceded.astype(int).tolist(),
        "seconds": (time.process_time() - start) / matches,
        **{name: mean(values) for name, values in measures.items()},
    }


def census(matches: int, **options: Any) -> list[int]:
    """The cycles with the ball truly the other side's in which none, one, or more hassled."""
    runner, counts = started(matches, **options), np.zeros(3, int)
    games, defending = runner.games, np.zeros(matches, bool)
    for running, cycles in steps(runner):
        hasslers = hassling(games).sum(axis=1)[running & defending & (cycles == 1)]
        counts += np.bincount(hasslers.clip(max=2), minlength=3)
        defending = (games["survey"]["owner"] == RIGHT) & (games["world"]["mode"] == Mode.PLAY_ON)
    return counts.tolist()


def measured(result: dict[str, Any], name: str) -> str:
    return Estimate(**result[name]).plus_minus(0 if name == "stamina" else 1)


def main(
    matches: int = 400, folder: Path = RESULTS, limited: bool = True, address: str | None = None
) -> None:
    """Print the tables. Results are kept in `folder`, and only missing ones are played."""
    jobs = {name: {"matches": matches, **options} for name, options in ROWS.items()}
    results = run_jobs(contest, jobs, folder, address)
    rows = [
        (name, *cells_of(each), *(measured(each, it) for it in MEASURES))
        for name, each in results.items()
    ]
    print(markdown(("Options", *COLUMNS, *MEASURES.values()), rows))
    seconds = np.median([each["seconds"] for each in results.values()])  # The first also compiles.
    print(f"\nA match takes {seconds:.3f} s of CPU.\n")

    half = {"matches": matches, "lead": 2, "duration": 3000}
    jobs = {name: {**half, "hassle_plays_for_time": on} for name, on in LEADING.items()}
    rows = [
        (name, share(leads_of(each) > 0).percent(), cells_of(each)[2], measured(each, "stamina"))
        for name, each in run_jobs(contest, jobs, folder, address).items()
    ]
    print(
        markdown(("From 2 : 0, for a half", "Leads kept, %", "Score", "Stamina"), rows), end="\n\n"
    )

    visions = ("full", "limited") if limited else ("full",)
    jobs = {f"{vision} vision": {"matches": 4, "vision": vision} for vision in visions}
    found = run_jobs(census, jobs, folder, address)
    rows = [
        (vision.capitalize(), f"{sum(counts):,}", *(f"{100 * n / sum(counts):.1f}" for n in counts))
        for vision, counts in zip(visions, found.values(), strict=True)
    ]
    print(markdown(("Vision", "Cycles", "No hassler, %", "One, %", "More, %"), rows))


if __name__ == "__main__":
    tyro.cli(main, description=__doc__)
