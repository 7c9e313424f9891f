"""Compares the simulated senses with a real server's `see` and `sense_body` messages.

A row's truth has six digits, and some of what a player sees is random. So each row is sensed many
times, from truths drawn within their rounding, and whatever the server reported must occur.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from fidelity_checks.recording import read_recording
from soccer_envs.server.sight import read_body, read_sight
from soccer_envs.sim.commands import View
from soccer_envs.sim.jit import OPTIONS
from soccer_envs.sim.records import new_records
from soccer_envs.sim.vision.eyes import Eyes
from soccer_envs.sim.vision.perception import sense
from soccer_envs.sim.vision.senses import Detail, Senses
from soccer_envs.sim.world import LEFT, RIGHT, World

Records = NDArray[Any]
Scores = dict[str, list[tuple[float, float]]]  # By statistic: terms of mean zero, and variances.

SIDES = {"l": LEFT, "r": RIGHT}
TEAM_NAMES = {LEFT: "Left", RIGHT: "Right"}
DRAWS = (256, 8192)  # The second only for a row that the first leaves unexplained.
SIGMAS = 4.0
MOST_MISMATCHES = 20
BODY_FIELDS = (
    "time", "view_width", "stamina", "effort", "capacity", "speed", "speed_direction", "neck",
    "tackle", "charged", "hit_ball", "hit_player", "hit_post",
)  # fmt: skip


def check_sight(path: str | Path) -> list[str]:
    """Describe each way in which the simulator fails to explain a `wire_see` recording."""
    recording, rng = read_recording(Path(path)), np.random.default_rng(0)
    header, rows, params = recording.header, recording.rows, recording.params()
    mismatches: list[str] = []
    scores: Scores = defaultdict(list)
    for number, row in enumerate(rows, 1):
        real = recorded_senses(row)
        for count in DRAWS:
            row_scores: Scores = defaultdict(list)
            draws = _draw(header, row, params, count, rng)
            faults = list(_compare(real[0], draws, row["gaussian"], row_scores))
            if not faults:
                break
        mismatches += [f"row {number} ({row['observer']}): {fault}" for fault in faults]
        if len(mismatches) >= MOST_MISMATCHES:
            return mismatches
        for name, terms in row_scores.items():
            scores[name] += terms
    for name, terms in scores.items():
        total, variance = np.sum(terms, axis=0)
        if abs(total) > SIGMAS * variance**0.5 + 1.0:
            mismatches.append(f"{name}: {total / variance**0.5:+.1f} standard deviations off")
    return mismatches + list(_compare_timing(rows, params))


def recorded_senses(row: dict[str, Any]) -> Records:
    senses, side = new_records(Senses, 1), SIDES[row["observer"][0]]
    read_body(row["sense_body"], senses[0])
    read_sight(row["see"], senses[0], TEAM_NAMES[side], side)
    return senses


@numba.njit(**OPTIONS)
def _sense_all(worlds: Records, seat: int, eyes: Records, params: Any, out: Records) -> None:
    for index in range(len(worlds)):
        sense(worlds[index], seat, eyes[index], params, out[index])


def _draw(
    header: dict[str, Any], row: dict[str, Any], params: Any, count: int, rng: np.random.Generator
) -> Records:
    def blurred(value: float) -> NDArray[np.float64]:
        rounding = 5e-6 * 10.0 ** np.floor(np.log10(abs(value))) if value else 0.0
        return value + rounding * rng.uniform(-1.0, 1.0, count)

    truth, names = row["truth"], list(row["truth"]["players"])
    worlds = new_records(World, count, seats=len(names))
    worlds["time"] = truth["time"]
    for field, value in truth["ball"].items():
        worlds["ball"][field] = blurred(value)
    for seat, (name, state) in enumerate(truth["players"].items()):
        player = worlds["players"][:, seat]
        player["side"], player["unum"] = SIDES[name[0]], int(name[1:])
        player["active"], player["goalie"] = True, name in header["goalies"]
        player["view_width"] = View[row["view"].upper()]
        for field in ("x", "y", "vx", "vy", "body", "neck"):
            player[field] = blurred(state[field])
        for field in ("stamina", "effort", "capacity", "tackle", "charged"):
            player[field] = state[field]
        for thing in state["collision"]:
            player[f"hit_{thing}"] = True

    eyes, out = new_records(Eyes, count), new_records(Senses, count)
    eyes["waited"], eyes["gaussian"] = View.WIDE, row["gaussian"]
    eyes["noise"]["state"] = rng.integers(2**64, size=count, dtype=np.uint64)
    focus = re.findall(r"\(focus_point (\S+) (\S+?)\)", row["sense_body"])[0]
    eyes["focus_distance"], eyes["focus_direction"] = (blurred(float(word)) for word in focus)
    _sense_all(worlds, names.index(row["observer"]), eyes, params, out)
    return out


def _compare(real: Any, draws: Records, gaussian: bool, scores: Scores) -> Iterator[str]:
    for field in BODY_FIELDS:
        if not np.isclose(draws[field], real[field], rtol=1e-5).any():
            yield f"{field} is {real[field]}, simulated {draws[field][0]}"
    for kind in ("ball", "landmark", "line", "player"):
        if kind == "ball":
            seen, simulated = np.array([real["ball"]]), draws["ball"][:, None]
            count, counts = int(real["ball"]["detail"] > 0), np.sign(draws["ball"]["detail"])
        else:
            seen, simulated = real[f"{kind}s"], draws[f"{kind}s"]
            count, counts = real[f"{kind}_count"], draws[f"{kind}_count"]
        if count not in counts:
            yield f"{count} of kind {kind} seen, simulated {counts[0]}"
        elif count:
            simulated = simulated[:, :count][counts == count]
            yield from _pair_up(kind, seen[:count], simulated, gaussian and kind != "line", scores)


def _pair_up(
    kind: str, seen: Records, simulated: Records, gaussian: bool, scores: Scores
) -> Iterator[str]:
    """Give each thing seen a column of draws of its own, one of which it must equal."""
    fits = np.array([_equal(thing, simulated, gaussian).any(axis=0) for thing in seen])
    gaps = np.abs(seen["distance"][:, None] - simulated["distance"].mean(axis=0))
    for index, column in zip(*linear_sum_assignment(gaps - 1e6 * fits), strict=True):
        thing, draws = seen[index], simulated[:, column]
        if not fits[index, column]:
            yield f"{kind} {dict(zip(seen.dtype.names, thing.item(), strict=True))} is unexplained"
            continue
        chance = np.mean(draws["detail"] == Detail.FULL)
        if 0.0 < chance < 1.0:
            name = f"full details of {kind}s where {'likely' if chance > 0.5 else 'unlikely'}"
            scores[name].append(((thing["detail"] == Detail.FULL) - chance, chance * (1 - chance)))
        if gaussian and len(draws) >= DRAWS[0] // 2:
            z = (thing["distance"] - draws["distance"].mean()) / draws["distance"].std(ddof=1)
            scores[f"mean of gaussian distances of {kind}s"].append((z, 1.0))
            scores[f"spread of gaussian distances of {kind}s"].append((z * z - 1.0, 2.0))


def _equal(thing: Any, draws: Records, gaussian: bool) -> NDArray[np.bool_]:
    equal = np.ones(draws.shape, np.bool_)
    for field in thing.dtype.names:
        simulated, tolerance = draws[field], 1e-5 * abs(thing[field])
        if gaussian and field == "distance":
            tolerance += 6.0 * simulated.std(axis=0)
        elif gaussian and field == "distance_change":  # It scales with the noisy distance.
            ratio = thing["distance"] / np.maximum(draws["distance"], 1e-9)
            simulated, tolerance = ratio * simulated, tolerance + 0.005 * (1.0 + ratio)
        elif field == "kicked":  # The truth does not say who kicked.
            continue
        equal &= np.abs(simulated - float(thing[field])) <= tolerance
    return equal


def _compare_timing(rows: list[dict[str, Any]], params: Any) -> Iterator[str]:
    """The shortest wait for a sight of each width must be the simulator's."""
    latest: dict[str, int] = {}
    waits = defaultdict(list)
    for row in rows:
        observer, time = row["observer"], row["truth"]["time"]
        if time > latest.get(observer, time):
            waits[row["view"]].append(time - latest[observer])
        latest[observer] = time
    for view, real in waits.items():
        world, eyes = new_records(World, 1, seats=1)[0], new_records(Eyes, 1)[0]
        world.players[0].view_width, out, cycles = View[view.upper()], new_records(Senses, 1)[0], 0
        world.players[0].unum, world.ball.x = 1, 10.0
        while not out.sees:
            sense(world, 0, eyes, params, out)
            cycles += 1
        if min(real) != cycles:
            yield f"a {view} sight comes after {min(real)} cycles, simulated {cycles}"
