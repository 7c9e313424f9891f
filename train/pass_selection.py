"""Teach teams to pass with Delta3D's learning automata, and compare them with other passers."""

from dataclasses import asdict, dataclass, fields

from soccer_policies.automata import PassTables
from soccer_policies.automata.comparison import Comparison, Settings
from soccer_policies.automata.figures import curves_figure, tables_figure
from soccer_policies.automata.methods import METHODS
from soccer_policies.experiments.runs import Run, RunArguments, run_script
from soccer_policies.storage import save

TASK = "pass_selection"


@dataclass(frozen=True, kw_only=True)
class Arguments(Settings, RunArguments):
    """Teach teams to pass with Delta3D's learning automata, and compare them with other passers."""

    methods: tuple[str, ...] = ("random", "forward", "best_corner", "scripted", "paper", "pooled")
    """Names from docs/methods/pass-selection.md, or `all`. The last is the one that is scored and
    saved. With --resume, they join those that the run has."""


def main(arguments: Arguments) -> None:
    methods = tuple(METHODS) if arguments.methods == ("all",) else arguments.methods
    arguments.check(methods)
    settings = {field.name: getattr(arguments, field.name) for field in fields(Settings)}
    run = Run(TASK, arguments, settings)
    comparison = Comparison(run, arguments, arguments.seed)
    for name in methods:
        comparison.add(name)
    comparison.show()

    last, results = methods[-1], comparison.results
    score, tables = comparison.goal_difference(last), comparison.arrays[f"{last}.tables"]
    policy = PassTables(tables[0] if tables.ndim > 2 else tables)  # The first run, not the best.
    about = {"command": run.command, "seed": arguments.seed, "method": last, "score": score}
    save(run.folder, "pass_tables", TASK, policy.tensors(), settings, **about)
    run.save_figure("curves.png", curves_figure(comparison))
    run.save_figure("tables.png", tables_figure(comparison))
    gaps = {name: asdict(gap) for name in results if (gap := comparison.gap_closed(name))}
    run.save_metrics(
        metric="goal_difference",
        score=score,
        baselines={name: comparison.goal_difference(name) for name in results if name != last},
        eval_episodes=arguments.runs * arguments.matches,
        train_seconds=sum(result["train_seconds"] for result in results.values()),
        method=last,
        results=results,
        gap_closed=gaps,
    )
    print(f"Saved in {run.folder}")


if __name__ == "__main__":
    run_script(Arguments, main)
