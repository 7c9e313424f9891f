"""Learns and scores one method after another, with a checkpoint after each."""

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

import numpy as np
from rich import print as show
from rich.table import Table

from soccer_envs.arguments import require_known
from soccer_envs.tasks.best_corner import CORNERS, Corner
from soccer_policies.automata.evaluation import SHARES, evaluate
from soccer_policies.automata.methods import METHODS, ONE_HOT
from soccer_policies.automata.search import search_table
from soccer_policies.automata.training import Tables, check_tables, learn, new_games, play_episodes
from soccer_policies.experiments.runs import Run, RunError
from soccer_policies.experiments.statistics import Estimate

CURVE_POINTS = 30


@dataclass(frozen=True, kw_only=True)
class Settings:
    runs: int = 100
    """Independent teams that each method teaches from zero."""
    episodes: int = 1000
    """Spells of open play that each team learns from."""
    matches: int = 1
    """Whole matches that each team then plays against the scripted team."""
    size: int = 11
    """Players a side."""
    vision: Literal["full", "limited"] = "full"
    faulty_players: int = 0
    """How many of the team's players lose half of their commands."""
    opponent: Literal["weak", "medium", "strong"] = "strong"
    ceiling: tuple[Corner, ...] = ()
    """An action for each state from N to NW, for the method `ceiling` to use without a search."""

    @property
    def task_options(self) -> dict[str, Any]:
        shared = {name: getattr(self, name) for name in ("size", "vision", "faulty_players")}
        return {**shared, "right_strength": self.opponent}

    def check(self, methods: Sequence[str]) -> None:
        if self.runs < 2 or self.episodes < 1 or self.matches < 1:
            raise RunError("--runs must be at least 2, and --episodes and --matches at least 1")
        if len(self.ceiling) not in (0, CORNERS) or not methods:
            raise RunError("--ceiling takes 8 corners, and --methods at least one name")
        try:
            for name in methods:
                require_known(name, METHODS, "method")
            new_games(self.runs, **self.task_options)
        except (ValueError, MemoryError) as error:
            raise RunError(str(error)) from None


class Comparison:
    """`results` holds each method's scores. `arrays` holds `NAME.tables` and `NAME.curves`."""

    def __init__(self, run: Run, settings: Settings, seed: int) -> None:
        self.run, self.settings, self.seed = run, settings, seed
        with run.resuming() as (arrays, results):
            self.arrays, self.results = dict(arrays), dict(results)
            for name in results:
                require_known(name, METHODS, "method")
                check_tables(arrays[f"{name}.tables"])

    def add(self, name: str) -> None:
        if name in self.results:
            return
        settings, options = self.settings, {**self.settings.task_options, **METHODS[name].options}
        play_episodes(new_games(1, **options), 1, 0)  # Compiles, before the clock starts.
        started = time.perf_counter()
        tables = self.arrays[f"{name}.tables"] = self._tables(name, options)
        seconds = time.perf_counter() - started
        frozen = {**options, "scheme": "frozen", "second_table": True}
        result = evaluate(tables, settings.runs, settings.matches, **frozen)
        self.results[name] = {**asdict(result), "train_seconds": seconds}
        self.run.save_checkpoint(self.arrays, self.results)
        print(f"{name}: {seconds:.1f} s, goal difference {result.goal_difference.value:.2f}")

    def _tables(self, name: str, options: dict[str, Any]) -> Tables:
        settings, fixed = self.settings, METHODS[name].tables
        if fixed is not None:
            return fixed
        if name == "ceiling":
            given = ONE_HOT[list(settings.ceiling)]
            return given if settings.ceiling else search_table(seed=self.seed, **options)
        learned = learn(settings.runs, settings.episodes, self.seed, **options)
        spans = np.array_split(learned.kicks, min(CURVE_POINTS, settings.episodes))
        self.arrays[f"{name}.curves"] = np.array(
            [[span[it].sum(0) / span["judged"].sum(0) for span in spans] for it in SHARES]
        )
        return learned.tables

    def goal_difference(self, name: str) -> float:
        return float(self.results[name]["goal_difference"]["value"])

    def gap_closed(self, name: str) -> Estimate | None:
        """The share of the way from random to the ceiling, with a bootstrap over runs."""
        if not {"random", "ceiling"} <= self.results.keys():
            return None
        return share_of_gap(*(self.results[it]["by_run"] for it in (name, "random", "ceiling")))

    def show(self) -> None:
        titles = "Kept, %", "Forward and kept, %", "To a team-mate, %", "Goals a match", "Gap, %"
        table = Table("Passer", *titles, caption="With 95% intervals")
        for name in sorted(self.results, key=list(METHODS).index):
            result, gap = self.results[name], self.gap_closed(name)
            shares = [_stacked(Estimate(**result[it])) for it in SHARES]
            goals = "{value:.2f} ({low:.2f} to {high:.2f})".format(**result["goal_difference"])
            table.add_row(METHODS[name].label, *shares, goals, _stacked(gap) if gap else "")
        show(table)


def _stacked(share: Estimate) -> str:
    """In words short enough for a narrow column to wrap, where it would cut a longer one."""
    return f"{100 * share.value:.1f} ({100 * share.low:.1f} to {100 * share.high:.1f})"


def share_of_gap(own: list[float], floor: list[float], ceiling: list[float]) -> Estimate:
    """Runs of one number are resampled together, as they were played on the same seeds."""
    samples = np.array([own, floor, ceiling])
    picks = np.random.default_rng(0).integers(len(own), size=(2000, len(own)))
    means = np.column_stack([samples.mean(axis=1), samples[:, picks].mean(axis=2)])
    with np.errstate(divide="ignore", invalid="ignore"):  # A tiny trial may have no gap.
        shares = (means[0] - means[1]) / (means[2] - means[1])
        return Estimate(float(shares[0]), *np.quantile(shares[1:], (0.025, 0.975)).tolist())
