"""Learns a formation from examples with Fuzzy ARTMAP, and compares other learners."""

import shlex
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
import rich
from rich.progress import Progress, track
from rich.table import Table

from soccer_envs.sim.world import LEFT, RIGHT
from soccer_envs.skills.team import Team
from soccer_envs.view import read_log
from soccer_policies.experiments import contests
from soccer_policies.experiments.contests import cells_of, leads_of
from soccer_policies.experiments.runs import Run, RunArguments, RunError, run_script
from soccer_policies.experiments.statistics import mean
from soccer_policies.formation import comparison, figures, search
from soccer_policies.formation.compiled import MAX_CATEGORIES, OUTFIELD
from soccer_policies.formation.examples import (
    FEWEST,
    Examples,
    from_our_formation,
    from_replay,
    from_samples,
)
from soccer_policies.formation.files import read_formation
from soccer_policies.formation.learners import METHODS
from soccer_policies.formation.matches import against_plain
from soccer_policies.formation.policy import KIND
from soccer_policies.storage import save

MOST_EXAMPLES = MAX_CATEGORIES // OUTFIELD
COLUMNS = {
    "error": "Error, m",
    "seconds": "CPU s",
    "forgetting": "Forgetting, m",
    "settled": "Settled",
    "apart": "Ends apart, m",
}


@dataclass(frozen=True, kw_only=True)
class Settings:
    file: Path | None = None
    """Learn from this formation file, and not from our own formation."""
    log: Path | None = None
    """Learn by watching a team in this game log, and not from our own formation."""
    side: Literal["left", "right"] = "left"
    """The team to watch in --log."""
    generations: int = 30
    """Of the search that first improves our own formation; with 0, it is imitated as it is."""
    inputs: Literal["ball", "ball+own"] = "ball"
    """What the saved formation goes by: the ball, or also the player's own position."""
    examples: int = 1500
    """How many to take from our own formation or a log. A file gives all its samples."""


@dataclass(frozen=True, kw_only=True)
class Arguments(RunArguments, Settings):
    """Learn a formation from examples with Fuzzy ARTMAP, and compare other learners."""

    matches: int = 400
    """For evaluation, against the plain scripted team."""

    def check(self) -> None:
        limits = {"generations": (0, 10_000), "examples": (FEWEST, MOST_EXAMPLES)}
        for name, (least, most) in {**limits, "matches": (2, 100_000)}.items():
            if not least <= (value := getattr(self, name)) <= most:
                raise RunError(f"--{name} must be from {least} to {most}; got {value}")
        if self.file and self.log:
            raise RunError("Give --file or --log, not both")


def outside_examples(arguments: Arguments) -> Examples | None:
    try:
        if arguments.file:
            return from_samples(read_formation(arguments.file), arguments.seed)
        replay = read_log(arguments.log) if arguments.log else None
    except ValueError as error:
        raise RunError(str(error)) from None
    try:
        side = LEFT if arguments.side == "left" else RIGHT
        return from_replay(replay, side, arguments.examples, arguments.seed) if replay else None
    except ValueError as error:
        raise RunError(f"{arguments.log}: {error}") from None


def searched(run: Run, arguments: Arguments) -> tuple[search.Shifts, dict[str, Any]]:
    """Play the generations that are left. Returns the shifts, the curve and the seconds spent."""
    path = np.zeros((1, *search.SHAPE))
    done: dict[str, Any] = {"leads": [], "seconds": 0.0}
    if run.resumed:
        path, done = run.resumed[0]["path"], run.resumed[1]
    run.save_checkpoint({"path": path}, done)
    generations = 0 if arguments.file or arguments.log else arguments.generations
    with Progress(disable=not generations) as progress:
        bar = progress.add_task("Searching", total=generations, completed=len(done["leads"]))
        for generation in range(len(done["leads"]), generations):
            started = time.process_time()
            shifts, lead = search.improve(path[-1], arguments.seed, generation)
            path = np.concatenate([path, shifts[None]])
            done["leads"].append(lead)
            done["seconds"] += time.process_time() - started
            run.save_checkpoint({"path": path}, done)
            progress.update(bar, advance=1, description=f"Trials lead by {lead:+.2f} goals")
    return search.final_shifts(path), done


def compared(examples: Examples, seed: int) -> dict[str, dict[str, Any]]:
    results: dict[str, dict[str, Any]] = {form: {} for form in comparison.FORMS}
    table = Table("Inputs", "Method", *COLUMNS.values(), box=None)
    for form, method in track([(it, m) for it in results for m in METHODS], "Comparing"):
        found = results[form][method] = comparison.measure(method, examples, form, seed)
        table.add_row(form, method, *(f"{found[k]:.2f}" if k in found else "" for k in COLUMNS))
    rich.print(table)
    return results


def command_of(arguments: Arguments) -> str:
    """Files go by their names alone, since weights are passed on."""
    words = ["python", "train/formation.py", "--seed", str(arguments.seed)]
    for name, default in asdict(Settings()).items():
        if (value := getattr(arguments, name)) != default:
            words += [f"--{name}", value.name if isinstance(value, Path) else str(value)]
    return shlex.join(words)


def main(arguments: Arguments) -> None:
    arguments.check()
    settings = {name: getattr(arguments, name) for name in asdict(Settings())}
    for name in ("file", "log"):
        settings[name] = settings[name] and settings[name].name
    examples, seed, command = outside_examples(arguments), arguments.seed, command_of(arguments)
    run = Run("match", arguments, settings, command)
    shifts, done = searched(run, arguments)
    examples = examples or from_our_formation(arguments.examples, seed, shifts)
    results = compared(examples, seed)

    started, chosen = time.process_time(), results[arguments.inputs]["artmap"]["settings"]
    formation = comparison.learn_formation(examples, arguments.inputs, chosen)
    seconds = done["seconds"] + time.process_time() - started
    print(f"Playing {arguments.matches} matches against the plain scripted team")
    contest = against_plain(formation.joined(Team()), arguments.matches)
    lead, table = mean(leads_of(contest)), Table(*contests.COLUMNS, box=None)
    table.add_row(*cells_of(contest))
    rich.print(table)

    provenance = {"command": command, "seed": seed, "score": lead.value}
    save(run.folder, KIND, "match", formation.tensors, chosen, **provenance)
    run.save_figure("shapes.png", figures.shapes(formation, examples))
    run.save_figure("learners.png", figures.bars(results))
    if done["leads"]:
        run.save_figure("search.png", figures.search_curve(done["leads"]))
    run.save_metrics(
        metric="goal difference a match against the plain scripted team",
        score=lead.value,
        baselines={},
        eval_episodes=arguments.matches,
        train_seconds=seconds,
        interval=[lead.low, lead.high],
        contest=contest,
        learners=results,
        curve=done["leads"],
    )
    print(f"Weights, pictures and metrics are in {run.folder}")


if __name__ == "__main__":
    run_script(Arguments, main)
