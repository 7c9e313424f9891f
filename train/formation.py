"""Learns a formation from examples with Fuzzy ARTMAP, and compares other learners."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import rich
from rich.progress import track
from rich.table import Table

from soccer_envs.sim.records import Between
from soccer_envs.sim.world import LEFT, RIGHT
from soccer_envs.skills.team import Team
from soccer_envs.view import read_log
from soccer_policies.experiments import contests
from soccer_policies.experiments.contests import cells_of, leads_of
from soccer_policies.experiments.runs import Run, RunArguments, RunError, run_script
from soccer_policies.experiments.statistics import mean
from soccer_policies.formation import comparison, figures
from soccer_policies.formation.checkpoints import search_in_run
from soccer_policies.formation.compiled import MAX_CATEGORIES, OUTFIELD
from soccer_policies.formation.examples import (
    FEWEST,
    Examples,
    from_our_formation,
    from_replay,
    from_samples,
)
from soccer_policies.formation.files import read_formation
from soccer_policies.formation.matches import against_plain
from soccer_policies.formation.policy import KIND
from soccer_policies.storage import Weights


@dataclass(frozen=True, kw_only=True)
class Settings:
    file: Path | None = None
    """Learn from this formation file, and not from our own formation."""
    log: Path | None = None
    """Learn by watching a team in this game log, and not from our own formation."""
    side: Literal["left", "right"] = "left"
    """The team to watch in --log."""
    generations: Annotated[int, Between(0, 10_000)] = 30
    """Of the search that first improves our own formation; with 0, it is imitated as it is."""
    inputs: Literal["ball", "ball+own"] = "ball"
    """What the saved formation goes by: the ball, or also the player's own position."""
    examples: Annotated[int, Between(FEWEST, MAX_CATEGORIES // OUTFIELD)] = 1500
    """How many to take from our own formation or a log. A file gives all its samples."""


@dataclass(frozen=True, kw_only=True)
class Arguments(RunArguments, Settings):
    """Learn a formation from examples with Fuzzy ARTMAP, and compare other learners."""

    matches: Annotated[int, Between(2, 100_000)] = 400
    """For evaluation, against the plain scripted team."""
    address: str | None = None
    """Of a Ray cluster, on which to play the search's matches. The result is the same."""


def outside_examples(arguments: Arguments) -> Examples | None:
    if arguments.file and arguments.log:
        raise RunError("Give --file or --log, not both")
    try:
        if arguments.file:
            return from_samples(read_formation(arguments.file), arguments.seed)
        if not arguments.log:
            return None
        replay = read_log(arguments.log)
    except ValueError as error:
        raise RunError(str(error)) from None
    try:
        side = LEFT if arguments.side == "left" else RIGHT
        return from_replay(replay, side, arguments.examples, arguments.seed)
    except ValueError as error:
        raise RunError(f"{arguments.log}: {error}") from None


def main(arguments: Arguments) -> None:
    examples, seed = outside_examples(arguments), arguments.seed
    with Run("formation", "match", arguments, arguments.part(Settings)) as run:
        generations = 0 if examples else arguments.generations
        shifts, curve, seconds = search_in_run(run, generations, seed, arguments.address)
        examples = examples or from_our_formation(arguments.examples, seed, shifts)
        results = comparison.compare_all(examples, seed)
        started, chosen = time.process_time(), results[arguments.inputs]["artmap"]["settings"]
        formation = comparison.learn_formation(examples, arguments.inputs, chosen)
        seconds += time.process_time() - started

        teams = {"learned": formation.joined(Team()), "plain": Team()}
        played = {it: against_plain(teams[it], arguments.matches) for it in track(teams, "Playing")}
        table = Table("Formation", *contests.COLUMNS, box=None)
        for name, contest in played.items():
            table.add_row(name, *cells_of(contest))
        rich.print(table)

        lead = mean(leads_of(played["learned"]))
        pictures = {"shapes.png": figures.shapes(formation, examples)}
        pictures["learners.png"] = figures.bars(results)
        run.finish(
            Weights(KIND, "match", formation.tensors, chosen),
            pictures | ({"search.png": figures.search_curve(curve)} if curve else {}),
            metric="goal difference a match against the plain scripted team",
            score=lead.value,
            baselines={"plain": leads_of(played["plain"]).mean()},
            eval_episodes=arguments.matches,
            train_seconds=seconds,
            interval=[lead.low, lead.high],
            contest=played["learned"],
            learners=results,
            curve=curve,
        )


if __name__ == "__main__":
    run_script(Arguments, main)
