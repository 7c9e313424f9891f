"""Looks for an index out of bounds, a NaN or a hang in any task, with all bounds checks on.

It plays random actions under extreme options and server parameters, and from edited snapshots.
"""

import faulthandler
import os
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import partial, reduce
from operator import getitem
from pathlib import Path
from typing import Any, Literal

import numba
import numpy as np
import tyro
from numpy.typing import NDArray

from soccer_envs.catalogue import CATALOGUE
from soccer_envs.runner import Autoreset, Runner, ranges
from soccer_envs.runner.options import option_fields
from soccer_envs.sim.params import SERVER_PARAMS
from soccer_envs.sim.records import LARGEST, Field, fields_of

GAMES = 4
HANG = 30  # Seconds.

Trial = tuple[str, Callable[[], Runner]]


def extremes(field: Field, largest: float = LARGEST) -> list[Any]:
    """The ends of a field's range, and what lies next to 0."""
    if issubclass(field.kind, IntEnum):
        return list(field.kind)
    if field.kind is bool:
        return [False, True]
    kind, near_zero = (float, 1e-300) if field.scalar.kind == "f" else (int, 1)
    reach = largest if kind is float else np.iinfo(field.scalar).max
    low, high = (field.limits.low, field.limits.high) if field.limits else (-reach, reach)
    low = 0 if field.scalar.kind == "u" else low
    return [kind(it) for it in sorted({low, high, 0, near_zero, 30}) if low <= it <= high]


def leaves(record: type, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Field]]:
    for name, field in fields_of(record).items():
        if field.is_record:
            yield from leaves(field.kind, (*path, name))
        else:
            yield (*path, name), field


def play(runner: Runner, steps: int, rng: np.random.Generator) -> None:
    """Cycle by cycle, so that a step ends even if options put off its decision for ever."""
    runner.setups["by_cycle"], space = True, runner.action_space
    for _ in range(steps):
        shape = runner.num_envs, len(runner.agents)
        if isinstance(space, np.ndarray):
            runner.step(rng.integers(space.astype(int), size=shape))
        else:
            runner.step(rng.uniform(-1.2, 1.2, (*shape, space.size)))


def trials(make: Callable[..., Runner], mixes: int, rng: np.random.Generator) -> Iterator[Trial]:
    def started(agents: Any = None, params: Any = None, **values: Any) -> Runner:
        runner = make(agents=agents, params=params)
        for name, value in values.items():
            shape = runner.games[name].shape[1:]
            runner.set_options(**{name: np.full(shape, value) if shape else value})
        runner.reset(int(rng.integers(2**32)))
        return runner

    def pick(fields: dict[str, Field], share: float) -> dict[str, Any]:
        lists = {name: extremes(it) for name, it in fields.items() if rng.random() < share}
        return {name: values[rng.integers(len(values))] for name, values in lists.items()}

    def edited(snapshot: NDArray[Any], path: tuple[str, ...], value: Any) -> Runner:
        snapshot = snapshot.copy()
        target = reduce(getitem, path, snapshot)
        target[0], target[1:][rng.random(target[1:].shape) < 0.3] = value, value
        base.restore(snapshot)
        return base

    base = started()
    play(base, 12, rng)  # Compiles, which the watch for hangs must not time.
    snapshot = base.snapshot()
    options = option_fields(base.task)
    for agents in ("all", "right", (), *(seat.name for seat in base.task.seats)):
        yield f"agents={agents}", partial(started, agents=agents)
    for name, field in options.items():
        for value in extremes(field):
            for agents in (None, ()):
                yield f"{name}={value!r}", partial(started, agents=agents, **{name: value})
    for name, field in SERVER_PARAMS.items():
        for value in extremes(field):
            yield f"params {name}={value}", partial(started, params={name: value})
    for _ in range(mixes):
        mix = {"params": pick(SERVER_PARAMS, 0.1), **pick(options, 0.5)}
        yield str(mix), partial(started, agents=(None, (), "all")[rng.integers(3)], **mix)
    for path, field in leaves(base.task.game):
        for value in extremes(field, ranges.LARGEST):
            yield f"snapshot {'.'.join(path)}={value!r}", partial(edited, snapshot, path, value)


def main(
    tasks: tuple[str, ...] = tuple(CATALOGUE),
    vision: Literal["full", "limited"] = "full",
    steps: int = 60,
    mixes: int = 200,
    log: Path = Path(os.devnull),
) -> None:
    """Print each line that fails, with what led there. Exits with 1 if there is one.

    Args:
        tasks: Each is compiled anew, which takes up to a minute.
        vision: As the option.
        steps: Cycles that each trial plays.
        mixes: Trials that set many options and parameters at once.
        log: Each trial is written here before it runs, so that a hang can be traced.
    """
    numba.config.BOUNDSCHECK, failed = 1, False
    for task in tasks:
        rng, faults, counts = np.random.default_rng(0), dict[str, list[str]](), Counter[str]()
        make = partial(Runner, task, GAMES, vision=vision, autoreset=Autoreset.SAME_STEP, threads=1)
        for label, start in trials(make, mixes, rng):
            log.write_text(f"{task} {label}\n", encoding="utf-8")
            faulthandler.dump_traceback_later(HANG, exit=True)
            try:
                play(start(), steps, rng)
                counts["played"] += 1
            except (IndexError, ValueError, TypeError) as error:
                *_, caller, last = traceback.extract_tb(error.__traceback__)
                in_kernel = caller.filename.endswith("threads.py")
                counts["failed" if in_kernel else "refused"] += 1
                if in_kernel:
                    faults.setdefault(f"{last.filename}:{last.lineno}: {error}", []).append(label)
            faulthandler.cancel_dump_traceback_later()
        print(task, dict(counts), flush=True)
        for place, labels in faults.items():
            print(f"  {place}", *sorted(set(labels), key=len)[:8], sep="\n    ", flush=True)
        failed |= bool(faults)
    sys.exit(failed)


if __name__ == "__main__":
    tyro.cli(main)
