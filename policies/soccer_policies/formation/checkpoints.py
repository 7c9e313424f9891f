"""The search in a run, with a checkpoint after each generation."""

import time

import numpy as np
from rich.progress import Progress

from soccer_policies.experiments.runs import Run
from soccer_policies.formation import search


def search_in_run(
    run: Run, generations: int, seed: int, address: str | None = None
) -> tuple[search.Shifts, list[float], float]:
    """Play the generations that are left. Returns the shifts, the curve and the seconds spent."""
    path, leads, seconds = np.zeros((1, *search.SHAPE)), [], 0.0
    with run.resuming() as (tensors, kept):
        if kept:
            leads, seconds = list(kept["leads"]), float(kept["seconds"])
            path = tensors["path"].reshape(len(leads) + 1, *search.SHAPE)
    clock = time.perf_counter if address else time.process_time
    with Progress(disable=not generations) as progress:
        bar = progress.add_task("Searching", total=generations, completed=len(leads))
        for generation in range(len(leads), generations):
            started = clock()
            shifts, lead = search.improve(path[-1], seed, generation, address)
            path, leads = np.concatenate([path, shifts[None]]), [*leads, lead]
            seconds += clock() - started
            run.save_checkpoint({"path": path}, {"leads": leads, "seconds": seconds})
            progress.update(bar, advance=1, description=f"Trials lead by {lead:+.2f} goals")
    return search.final_shifts(path), leads, seconds
