"""Compares the formation learners over seeds, and measures learned formations in matches."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import tyro

import soccer_policies
from soccer_envs.sim.jit import jit
from soccer_envs.sim.records import Count, Record
from soccer_envs.sim.world import LEFT
from soccer_envs.skills.team import Team
from soccer_envs.view import read_log
from soccer_policies.experiments.contests import COLUMNS, cells_of
from soccer_policies.experiments.jobs import run_jobs
from soccer_policies.experiments.statistics import mean
from soccer_policies.experiments.tables import markdown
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
LEARNERS = {"artmap": "Fuzzy ARTMAP", "backprop": "Backpropagation", "delaunay": "Delaunay"}
# Each measure's heading, factor and decimal places.
MEASURES = {
    "error": ("Error, m", 1, 2),
    "seconds": ("Time, ms", 1000, 0),
    "forgetting": ("Forgetting, m", 1, 2),
    "settled": ("Settled, %", 100, 0),
    "apart": ("Apart, m", 1, 2),
}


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
    folder: Path | None = None
    """Keeps the learners' results. A file or log is known there by its path alone."""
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


def cells(seeds: list[dict[str, float]]) -> Iterator[str]:
    for key, (_, factor, digits) in MEASURES.items():
        found = [factor * seed[key] for seed in seeds if key in seed]
        yield mean(found).plus_minus(digits) if found else ""


def learners(sources: dict[str, str], settings: Settings) -> str:
    rows = []
    for source, path in sources.items():
        given, title = {"source": source, "path": path}, source.capitalize()
        jobs = {f"{source}-{seed}": {**given, "seed": seed} for seed in range(settings.seeds)}
        runs = run_jobs(one_seed, jobs, settings.folder, settings.address).values()
        for form in comparison.FORMS:
            for method, name in LEARNERS.items():
                rows.append((title, form, name, *cells([run[form][method] for run in runs])))
        if source == "log":  # Elsewhere the own positions are made up.
            errors = [{"error": run["staying put"]} for run in runs]
            rows.append((title, "own", "Staying put", *cells(errors)))
    return markdown(("Source", "Inputs", "Learner", *(it[0] for it in MEASURES.values())), rows)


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


def in_matches(formations: dict[str, Any], matches: int) -> str:
    """One kernel holds them all, and an option picks one."""
    part = Team().formation
    for number, learned in enumerate(formations.values(), 1):
        part = either(number, learned.joined(Team()).formation, part)
    play = partial(against_plain, Team(formation=part, records=(Choice,)), threads=1)
    play(1)
    rows = []
    for number, name in enumerate(["scripted", *formations]):
        started = time.process_time()
        contest = play(matches, formation_choice=number)
        milliseconds = 1000 * (time.process_time() - started) / matches
        rows.append((name, *cells_of(contest), f"{milliseconds:.0f}"))
    return markdown(("Formation", *COLUMNS, "CPU ms a match"), rows)


def main(settings: Settings) -> None:
    given = {"file": settings.file, "log": settings.log}
    sources = {"ours": ""} | {name: str(path) for name, path in given.items() if path}
    if settings.seeds:
        print(learners(sources, settings), end="\n\n")
    if settings.matches:
        print(in_matches(contenders(sources, settings), settings.matches))


if __name__ == "__main__":
    main(tyro.cli(Settings, description=__doc__))
