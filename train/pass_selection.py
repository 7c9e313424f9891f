"""Teaches teams to pass with Delta3D's learning automata, and compares them with other passers."""

from dataclasses import dataclass

from soccer_policies.automata import PassTables
from soccer_policies.automata.comparison import Comparison, Settings
from soccer_policies.automata.figures import curves_figure, tables_figure
from soccer_policies.automata.methods import METHODS
from soccer_policies.experiments.runs import Run, RunArguments, run_script
from soccer_policies.storage import Weights

TASK, KIND = "pass_selection", "pass_tables"


@dataclass(frozen=True, kw_only=True)
class Arguments(Settings, RunArguments):
    """Teach teams to pass with Delta3D's learning automata, and compare them with other passers."""

    methods: tuple[str, ...] = ("random", "forward", "best_corner", "scripted", "paper", "pooled")
    """Names from docs/methods/pass-selection.md, or `all`. The last is the one that is scored and
    saved. With --resume, they join those that the run has."""


def main(arguments: Arguments) -> None:
    methods = tuple(METHODS) if arguments.methods == ("all",) else arguments.methods
    arguments.check(methods)
    with Run(TASK, TASK, arguments, arguments.part(Settings)) as run:
        comparison = Comparison(run, arguments, arguments.seed)
        for name in methods:
            comparison.add(name)
        comparison.show()

        last, results = methods[-1], comparison.results
        tables = comparison.arrays[f"{last}.tables"]
        policy = PassTables(tables[0] if tables.ndim > 2 else tables)  # The first, not the best.
        leads = {name: comparison.goal_difference(name) for name in results}
        run.finish(
            Weights(KIND, TASK, policy.tensors(), {**arguments.part(Settings), "method": last}),
            {"curves.png": curves_figure(comparison), "tables.png": tables_figure(comparison)},
            metric="goal difference a match against the scripted team",
            score=leads.pop(last),
            baselines=leads,
            eval_episodes=arguments.runs * arguments.matches,
            train_seconds=sum(result["train_seconds"] for result in results.values()),
            method=last,
            results=results,
            gap_closed={name: gap for name in results if (gap := comparison.gap_closed(name))},
        )


if __name__ == "__main__":
    run_script(Arguments, main)
