"""Compares the spread of one step, which the server repeated many times, with the simulator's."""

import json
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from scipy.stats import ks_2samp

from fidelity_checks.chances import count_fault
from fidelity_checks.exact import TOLERANCES
from fidelity_checks.recording import (
    NAMES,
    Recording,
    Records,
    Row,
    Verdict,
    load_state,
    read_commands,
    read_state,
)
from fidelity_checks.stepping import copies, step
from soccer_envs.sim.commands import Kind
from soccer_envs.sim.params import NO_NOISE, Params

BATCH = 2000
BATCHES = 10
LEAST_P = 1e-4

Changes = dict[str, Records]  # By thing, for each repeat: the changes of x, y and the body angle.


def check_noise(recording: Recording) -> Verdict:
    cases, faults, p_values = defaultdict(list), [], []
    for row in recording.rows:
        cases[json.dumps([row["tag"], row["before"] | {"time": 0}, row["commands"]])].append(row)
    if len(cases) > len({row["tag"] for row in recording.rows}):
        return Verdict(["the rows of a tag do not all start alike"])
    for rows in cases.values():
        tag, real = rows[0]["tag"], _recorded(rows)
        noisy = _simulated(recording, rows[0], recording.params(), BATCHES)
        quiet = _simulated(recording, rows[0], recording.params(**NO_NOISE), 1)
        if np.isin(read_commands(rows[0])["kind"], (Kind.TACKLE, Kind.FOUL)).any():
            hits, rate = _ball_moved(real), _ball_moved(noisy).mean()
            faults += count_fault(f"tackles ({tag})", int(hits.sum()), [rate] * len(rows))
            if not (hits.any() and rate > 0.0):
                continue
            real, noisy, quiet = (
                {name: change[_ball_moved(changes)] for name, change in changes.items()}
                for changes in (real, noisy, quiet)
            )
        for thing in real:
            centre = quiet[thing][0] if len(quiet[thing]) else noisy[thing].mean(axis=0)
            for (name, seen), (_, drawn) in zip(
                _errors(real[thing], centre), _errors(noisy[thing], centre), strict=True
            ):
                tolerance = TOLERANCES["body" if name == "turn" else "x"]
                if np.ptp(drawn) > tolerance:
                    p_values.append(p := ks_2samp(seen, drawn, method="asymp").pvalue)
                    if not p >= LEAST_P:
                        faults.append(f"{tag}: {thing}'s {name} is spread otherwise, p = {p:.1g}")
                elif not np.all(np.abs(seen - drawn[0]) <= tolerance):
                    faults.append(f"{tag}: {thing}'s {name} is off, where there is no noise")
    return Verdict(faults, f"{len(p_values)} tests, least p {min(p_values, default=1.0):.2g}")


def _ball_moved(changes: Changes) -> Records:
    return changes["ball"].any(axis=1)


def _recorded(rows: list[Row]) -> Changes:
    def poses(state: Row) -> dict[str, list[float]]:
        things = {"ball": state["ball"], **state["players"]}
        return {name: [it["x"], it["y"], it.get("body", 0.0)] for name, it in things.items()}

    start, ends = poses(rows[0]["before"]), [poses(row["after"]) for row in rows]
    return {name: np.array([end[name] for end in ends]) - start[name] for name in start}


def _simulated(recording: Recording, row: Row, params: Params, batches: int) -> Changes:
    def poses(worlds: Records, name: str) -> Records:
        if name == "ball":
            return np.c_[worlds["ball"]["x"], worlds["ball"]["y"], np.zeros(len(worlds))]
        player = worlds["players"][:, NAMES.index(name)]
        return np.c_[player["x"], player["y"], player["body"]]

    start, rng, changes = recording.blank_world(), np.random.default_rng(0), defaultdict(list)
    load_state(start, read_state(row["before"]))
    for _ in range(batches):
        worlds = copies(start, BATCH, rng)
        step(worlds, read_commands(row), params, recording.refereed)
        for name in ("ball", *row["before"]["players"]):
            changes[name].append(poses(worlds, name) - poses(start, name))
    return {name: np.concatenate(parts) for name, parts in changes.items()}


def _errors(changes: Records, centre: Records) -> Iterator[tuple[str, Records]]:
    """Departures from the change without noise, in the frame of its direction."""
    x, y, turn = (changes - centre).T
    error = (x + 1j * y) * np.exp(-1j * np.arctan2(centre[1], centre[0]))
    yield "error", np.abs(error)
    yield "error along its path", error.real
    yield "error across its path", error.imag
    yield "turn", (turn + 180.0) % 360.0 - 180.0
