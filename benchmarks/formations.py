"""Compares the formation learners over seeds, and measures learned formations in matches."""

import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import tyro

import soccer_policies
from football import header, row
from soccer_envs.sim.jit import jit
from soccer_envs.sim.records import Count, Record
from soccer_envs.sim.world import LEFT
from soccer_envs.skills.team import Team
from soccer_envs.view import read_log
from soccer_policies.experiments.contests import COLUMNS, cells_of
from soccer_policies.experiments.jobs import run_jobs
from soccer_policies.experiments.statistics import mean
from soccer_policies.formation import comparison
from soccer_policies.formation.examples import (
    Examples,
    from_our_formation,
    from_replay,
    from_samples,
)
from soccer_policies.formation.files import read_formation
from soccer_policies.formation.learners import METHODS
from soccer_policies.formation.matches import against_plain

COMPARED, PLAYED = 600, 1500  # Examples.


@dataclass(frozen=True)
class Settings:
    file: Path | None = None
    """A formation file to learn from, besides our own formation."""
    log: Path | None = None
    """A game log whose left team to learn from."""
    policies: tuple[str, ...] = ("formation",)
    """Trained formations that play too."""
    seeds: int = 5
    matches: int = 200
    out: Path | None = None
    """A folder that keeps the learners' results, so that a rerun does only what is missing."""
    address: str | None = None
    """Of a Ray cluster, for the learners."""


class Choice(Record):
    formation_choice: Count = 0


def examples_of(source: str, path: str, count: int, seed: int) -> Examples:
    if source == "file":
        return from_samples(read_formation(path), seed)
    if source == "log":
        return from_replay(read_log(path), LEFT, count, seed)
    return from_our_formation(count, seed)


def one_seed(source: str, path: str, seed: int) -> dict[str, Any]:
    examples = examples_of(source, path, COMPARED, seed)
    results = {
        form: {method: comparison.measure(method, examples, form, seed) for method in METHODS}
        for form in comparison.FORMS
    }
    return {**results, "staying put": comparison.staying_put(examples, seed)}


def spread(samples: list[float], digits: int = 2) -> str:
    estimate = mean(samples)
    return f"{estimate.value:.{digits}f} ± {estimate.high - estimate.value:.{digits}f}"


def learners(source: str, path: str, settings: Settings) -> None:
    seeds = range(settings.seeds)
    jobs = {f"{source}-{seed}": {"source": source, "path": path, "seed": seed} for seed in seeds}
    runs = list(run_jobs(one_seed, jobs, settings.out, settings.address).values())
    columns = {"error": 1, "seconds": 1000, "forgetting": 1, "settled": 100, "apart": 1}
    titles = "Error, m", "CPU ms", "Forgetting, m", "Settled, %", "Apart, m"
    header(f"{source}: inputs", "Method", *titles)
    for form in comparison.FORMS:
        for method in METHODS:
            found = [run[form][method] for run in runs]
            cells = (
                spread([scale * it[key] for it in found], 2 if scale == 1 else 0)
                if key in found[0]
                else ""
                for key, scale in columns.items()
            )
            row(form, method, *cells)
    row("own", "staying put", spread([run["staying put"] for run in runs]), "", "", "", "")


def contenders(sources: dict[str, str], settings: Settings) -> dict[str, Any]:
    formations = {name: soccer_policies.load(name) for name in settings.policies}
    taught = {name: examples_of(name, path, PLAYED, 0) for name, path in sources.items()}
    for name, examples in taught.items():
        for form in comparison.FORMS:
            chosen = comparison.tuned("artmap", examples, comparison.FORMS[form], 0)
            formations[f"{name}, {form}"] = comparison.learn_formation(examples, form, chosen)
    return formations


def either(number: int, this: Any, other: Any) -> Any:
    @jit
    def formation(game: Any, params: Any, seat: int, x: float, y: float) -> Any:
        if game.formation_choice == number:
            return this(game, params, seat, x, y)
        return other(game, params, seat, x, y)

    return formation


def in_matches(formations: dict[str, Any], matches: int) -> None:
    """One kernel holds them all, and an option picks one."""
    part = Team().formation
    for number, learned in enumerate(formations.values(), 1):
        part = either(number, learned.joined(Team()).formation, part)
    play = partial(against_plain, Team(formation=part, records=(Choice,)), threads=1)
    play(1)
    header("Formation", *COLUMNS, "CPU ms a match")
    for number, name in enumerate(["scripted", *formations]):
        started = time.process_time()
        contest = play(matches, formation_choice=number)
        row(name, *cells_of(contest), f"{1000 * (time.process_time() - started) / matches:.0f}")


def main(settings: Settings) -> None:
    given = {"file": settings.file, "log": settings.log}
    sources = {"ours": ""} | {name: str(path) for name, path in given.items() if path}
    if settings.seeds:
        for source, path in sources.items():
            learners(source, path, settings)
    if settings.matches:
        in_matches(contenders(sources, settings), settings.matches)


if __name__ == "__main__":
    main(tyro.cli(Settings, description=__doc__))
