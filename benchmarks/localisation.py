"""How far a player's beliefs are from the truth: on a real server's sights, and in play."""

import time
from pathlib import Path
from typing import Any

import numpy as np
import tyro
from numpy.typing import NDArray
from rich.console import Console
from rich.table import Table

from fidelity_checks.recording import read_recording
from fidelity_checks.sight import recorded_senses
from soccer_envs.runner import Autoreset, Runner
from soccer_envs.sim.commands import no_command
from soccer_envs.sim.params import make_params
from soccer_envs.sim.records import new_records
from soccer_envs.sim.tracker.belief import Belief
from soccer_envs.sim.tracker.update import start_unaware, update_belief
from soccer_envs.sim.world import LEFT, Mode, World

RECORDING = Path(__file__).parent.parent / "tests" / "recordings" / "wire_see.jsonl.gz"
Errors = dict[str, NDArray[np.float64]]


def single_sight_errors(path: Path) -> Errors:
    """By view width, each row's errors in metres and degrees, for a player who knew nothing."""
    params, quiet = make_params(), make_params(noise=False)
    blank, belief = new_records(World, 1, seats=1)[0], new_records(Belief, 1, seats=1)[0]
    blank.players[0].side, blank.players[0].unum = LEFT, 1
    errors: dict[str, list[tuple[float, float]]] = {}
    for row in read_recording(path).rows:
        start_unaware(belief, 0, blank)
        update_belief(belief, 0, no_command(), recorded_senses(row)[0], params, quiet)
        me, truth = belief.world.players[0], row["truth"]["players"][row["observer"]]
        turned = _angle(me.body + me.neck - truth["body"] - truth["neck"])
        missed = np.hypot(me.x - truth["x"], me.y - truth["y"])
        errors.setdefault(row["view"], []).append((missed, turned))
    return {view: np.array(pairs) for view, pairs in errors.items()}


def belief_errors(games: NDArray[Any]) -> Errors:
    """Of every active player in the games that are in play, beyond their known start."""
    games = games[(games["world"]["mode"] == Mode.PLAY_ON) & (games["cycle"] > 0)]
    players, ball = games["world"]["players"], games["world"]["ball"][:, None]
    believed, seats = games["beliefs"]["world"], np.arange(players.shape[1])
    selves, active = believed["players"][:, seats, seats], players["active"]
    to_ball = _place(ball) - _place(players)
    ball_error = abs(_place(believed["ball"]) - _place(selves) - to_ball)
    speed_error = abs(_velocity(believed["ball"]) - _velocity(ball))
    gaps = abs(_place(players)[:, None] - _place(players)[:, :, None])
    misplaced = abs(_place(believed["players"]) - _place(players)[:, None])

    errors = {
        "own position (m)": abs(_place(selves) - _place(players))[active],
        "own body (deg)": _angle(selves["body"] - players["body"])[active],
    }
    for low, high in ((0, 1.1), (1.1, 3), (3, 15), (15, 125)):
        within = active & (low < abs(to_ball)) & (abs(to_ball) <= high)
        errors[f"ball at {low}-{high} m, offset (m)"] = ball_error[within]
        errors[f"ball at {low}-{high} m, velocity (m/cycle)"] = speed_error[within]
    for low, high in ((0, 3), (3, 15), (15, 125)):
        within = active[:, None] & active[:, :, None] & (low < gaps) & (gaps <= high)
        errors[f"players at {low}-{high} m (m)"] = misplaced[within]
    return errors


def play(task: str, games: int, cycles: int) -> tuple[Errors, str]:
    """The errors while scripts play, and what a game costs on one core."""
    runner = Runner(
        task, games, agents=[], vision="limited", threads=1, autoreset=Autoreset.SAME_STEP
    )
    actions = np.zeros((games, 0), np.int64)
    runner.reset(seed=0)
    runner.step(actions)
    samples, played, seconds = [], 0, 0.0
    while played < games * cycles:
        started = time.process_time()
        played += sum(int(runner.step(actions).cycles.sum()) for _ in range(7))
        seconds += time.process_time() - started
        samples.append(belief_errors(runner.games))
    errors = {name: np.concatenate([each[name] for each in samples]) for name in samples[0]}
    return errors, f"{played / seconds:,.0f} cycles/s, {runner.games.itemsize / 1e3:.0f} KB a game"


def _place(things: NDArray[Any]) -> NDArray[np.complex128]:
    return things["x"] + 1j * things["y"]


def _velocity(things: NDArray[Any]) -> NDArray[np.complex128]:
    return things["vx"] + 1j * things["vy"]


def _angle(difference: Any) -> Any:
    return abs((difference + 180.0) % 360.0 - 180.0)


def _show(title: str, errors: Errors) -> None:
    table = Table("Error", "Count", "Median", "90%", "99%", title=title)
    for name, values in errors.items():
        if len(values):
            quantiles = np.quantile(values, (0.5, 0.9, 0.99))
            table.add_row(name, f"{len(values):,}", *(f"{value:.3f}" for value in quantiles))
    Console().print(table)


def main(
    recording: Path = RECORDING,
    tasks: tuple[str, ...] = ("hassle", "match"),
    games: int = 8,
    cycles: int = 3000,
) -> None:
    """Localise from each sight of `recording`, then let scripts play `games` of each task."""
    errors = {}
    for view, pairs in single_sight_errors(recording).items():
        errors[f"{view}, position (m)"], errors[f"{view}, face (deg)"] = pairs.T
    _show("From a single sight of the real server", errors)
    for task in tasks:
        errors, cost = play(task, games, cycles)
        _show(f"In {task}, at {cost}", errors)


if __name__ == "__main__":
    tyro.cli(main)
