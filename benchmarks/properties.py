"""Checks what must hold in every cycle of random play: `python benchmarks/properties.py`.

Exits with status 1 on any fault. The same arguments give the same play.
"""

import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import product
from math import ceil
from typing import Literal

import tyro
from rich.console import Console
from rich.table import Table

from property_checks.edges import mixes, one_at_a_time
from property_checks.observations import observation_faults, random_play, record_faults
from property_checks.simulator import Batch
from soccer_envs.catalogue import CATALOGUE
from soccer_envs.sim.referee import Notice
from soccer_envs.sim.world import Mode

Part = Literal["simulator", "edges", "tasks"]

# Seats, games in a batch, and the share of all steps. A step of 11v11 costs ten times as much.
SIZES = ((4, 2048, 0.95), (22, 256, 0.05))
REFEREED_SHARE = 0.8
MIRRORED_SHARE = 0.25
EDGE_MIXES, EDGE_GAMES, EDGE_CYCLES = 200, 16, 300
TASK_GAMES, AUDIT_EVERY = 64, 50
CASES = (*((name, "full") for name in CATALOGUE), ("hassle", "limited"), ("keepaway", "limited"))

console = Console(markup=False, highlight=False)


def simulator(steps: int, seed: int) -> Iterator[str]:
    table = Table("Players", "Referee", "Noise", "Steps", "Faults", "Seconds")
    excused, calls = Counter[str](), 0
    for index, ((seats, games, share), refereed, mirrored) in enumerate(
        product(SIZES, (True, False), (False, True))
    ):
        share *= REFEREED_SHARE if refereed else 1.0 - REFEREED_SHARE
        share *= MIRRORED_SHARE if mirrored else 1.0 - MIRRORED_SHARE
        started, batch = time.process_time(), Batch(games, seats, refereed, mirrored, seed + index)
        report = batch.play(ceil(share * steps / games))
        case = str(seats), "Yes" if refereed else "No", "No, mirrored" if mirrored else "Yes"
        seconds = time.process_time() - started
        table.add_row(*case, f"{report.steps:,}", str(len(report.faults)), f"{seconds:.0f}")
        excused, calls = excused + report.excused, calls + report.calls
        yield from (f"{case}: {fault}" for fault in report.faults)
    console.print(table)
    console.print("Calls:", *(f"{it.name.lower()} {calls[it]:,}" for it in (*Mode, *Notice)))
    for rule, count in excused.items():
        console.print(f"Unlike their mirrors: {count:,} steps. {rule}.")


def edges(seed: int) -> Iterator[str]:
    settings, steps = [*one_at_a_time(), *mixes(EDGE_MIXES, seed)], 0
    for (index, rules), refereed in product(enumerate(settings), (True, False)):
        report = Batch(EDGE_GAMES, 4, refereed, False, seed + index, rules).play(EDGE_CYCLES)
        steps += report.steps
        yield from (f"{rules}: {fault}" for fault in report.faults)
    console.print(f"Edges: {len(settings)} sets of parameters, {steps:,} steps")


def tasks(observations: int, seed: int) -> Iterator[str]:
    for name, vision in CASES:
        seen, faults = 0, set[str]()
        for step, (runner, out) in enumerate(random_play(name, TASK_GAMES, seed, vision=vision)):
            faults.update(observation_faults(runner, out))
            faults.update(record_faults(runner) if step % AUDIT_EVERY == 0 else ())
            seen += TASK_GAMES * len(runner.agents)
            if seen >= observations:
                break
        console.print(f"{name}, {vision} vision: {seen:,} observations, {len(faults)} faults")
        yield from (f"{name}, {vision} vision: {fault}" for fault in sorted(faults))


def main(
    parts: tuple[Part, ...] = ("simulator", "edges", "tasks"),
    steps: int = 100_000_000,
    observations: int = 200_000,
    seed: int = 0,
) -> int:
    """Play random legal commands, and check every cycle.

    Args:
        parts: The bare simulator; the same with parameters at their edges; and every task.
        steps: Cycles of one world that `simulator` checks, not counting their mirror images.
        observations: Of each task.
        seed: Of the scenes, the commands and the noise.
    """
    checks = {
        "simulator": simulator(steps, seed),
        "edges": edges(seed),
        "tasks": tasks(observations, seed),
    }
    faults = [fault for part in parts for fault in checks[part]]
    for line in faults or ["No faults."]:
        console.print(line, soft_wrap=True)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(tyro.cli(main))
