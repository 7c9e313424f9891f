"""Records fresh steps of your rcssserver, for `python benchmarks/fidelity.py FOLDER` to check."""

import gzip
import json
import math
import secrets
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import tyro

from fidelity_checks.recording import MOTION, PLAYER_NUMBERS, Row
from soccer_envs.runner.setup import make_setup
from soccer_envs.server import protocol, scene
from soccer_envs.server.plan import Plan
from soccer_envs.server.session import Session, together
from soccer_envs.sim.geometry import wrap
from soccer_envs.sim.params import make_params
from soccer_envs.sim.physics.cycle import play_cycle
from soccer_envs.sim.referee import play_refereed_cycle
from soccer_envs.sim.world import LEFT, put
from soccer_envs.tasks.definition import teams
from soccer_envs.tasks.hassle import hassle

EPISODE = 40
# A tag, its command, and where the ball lies before a player who is at the centre spot.
REPEATED = {
    "dash": ("(dash 100 30)", (10.0, 0.0)),
    "turn": ("(turn 90)", (10.0, 0.0)),
    "two_legs": ("(dash (l 100 0) (r 40 0))", (10.0, 0.0)),
    "kick": ("(kick 80 20)", (0.6, 0.3)),
    "tackle": ("(tackle 30)", (1.7, 0.3)),
}


class Stage:
    """A server with `size` players a side, whose steps come out as rows of a recording."""

    def __init__(self, size: int, *, refereed: bool, noise: bool) -> None:
        # A session takes only the seats and the physics from its task.
        physics = play_refereed_cycle if refereed else play_cycle
        task = replace(hassle(), seats=teams(size, size), physics=physics)
        params = make_params(noise=noise)
        self._setups, self.refereed = make_setup(task, params, []), refereed
        self._open = partial(Plan(task, 1, []).open, 0, params)
        self.session: Session = self._open()
        self.names = [f"{'l' if side == LEFT else 'r'}{unum}" for side, unum in self.session.shirts]
        self._episode = -1

    def begin(self, place: Callable[[Any], None]) -> None:
        """Set a scene at rest."""
        if self.session.has_cards():
            self.session.close()
            self.session = self._open()
        place(world := self._setups.copy()[0].blank.world)
        together([scene.stage(self.session, scene.read_start(world), refereed=self.refereed)])
        self._episode, self._reset = self._episode + 1, True

    def step(self, tag: str, commands: dict[int, list[str]]) -> Row:
        row = {"episode": self._episode, "tag": tag, "reset": self._reset, "before": self._state()}
        texts = {seat: "".join(each).encode() for seat, each in commands.items()}
        together([self.session.play(texts)])
        if self.session.take_lost_cycles():
            raise RuntimeError("The server went on without our commands")
        self._reset = False
        heard = protocol.read_referee(next(iter(self.session.clients.values())).messages)
        named = {self.names[seat]: each for seat, each in commands.items()}
        return row | {"commands": named, "referee": heard, "after": self._state()}

    def close(self) -> None:
        self.session.close()

    def _state(self) -> Row:
        state, players = self.session.state, {}
        for seat, felt in self.session.conditions.items():
            numbers = *state.players[self.session.shirts[seat]][1:], felt.tackle, felt.charged
            hits = [it for it in ("ball", "player", "post") if getattr(felt, f"hit_{it}")]
            players[self.names[seat]] = dict(zip(PLAYER_NUMBERS, numbers, strict=True))
            players[self.names[seat]]["collision"] = hits
        ball = dict(zip(MOTION, state.ball, strict=True))
        match = {"time": state.time, "mode": state.mode, "score": state.score}
        return match | {"ball": ball, "players": players}


def scrambles(stage: Stage, steps: int, rng: np.random.Generator) -> Iterator[Row]:
    """Players scattered round the ball, often near a line, who go for it or act at random."""

    def place(world: Any) -> None:
        x, y = rng.choice([-1, 1], 2) * rng.uniform((30.0, 0.0), (51.0, 33.0))
        put(world.ball, x, y)
        for seat, player in enumerate(world.players):
            spot = (1.0 + seat) * np.exp(1j * rng.uniform(-math.pi, math.pi))
            put(player, x + spot.real, y + spot.imag)
            player.body = rng.uniform(-180.0, 180.0)

    for index in range(steps):
        if index % EPISODE == 0:
            stage.begin(place)
        state, shirts = stage.session.state, stage.session.shirts
        commands = {
            s: _whim(state.players[shirts[s]], state.ball, rng) for s in stage.session.clients
        }
        yield stage.step("scramble", commands)


def _whim(
    player: tuple[float, ...], ball: tuple[float, ...], rng: np.random.Generator
) -> list[str]:
    _, x, y, _, _, body, *_ = player
    gap = math.hypot(ball[0] - x, ball[1] - y)
    bearing = wrap(math.degrees(math.atan2(ball[1] - y, ball[0] - x)) - body)
    power, other, angle = rng.uniform((-20.0, 0.0, -200.0), (120.0, 100.0, 200.0)).round(2)
    if rng.random() < 0.25:
        legs = f"(dash (l {power} {angle}) (r {other} 0))"
        command = rng.choice([f"(dash {power} {angle})", f"(turn {angle})", legs])
    elif gap < 2.0 and rng.random() < 0.1:
        command = f"(tackle {angle})"
    elif gap < 1.0:
        command = f"(kick {power} {angle})"
    else:
        command = f"(turn {bearing:.2f})" if abs(bearing) > 20.0 else "(dash 100)"
    return [str(command)] + [f"(turn_neck {angle})"] * (rng.random() < 0.1)


def repeats(stage: Stage, count: int) -> Iterator[Row]:
    """Each tag's step, again and again from one state."""

    def place(ball: tuple[float, float], world: Any) -> None:
        put(world.players[0], 0.0, 0.0)
        put(world.ball, *ball)

    for tag, (command, ball) in REPEATED.items():
        for _ in range(count):
            stage.begin(partial(place, ball))
            yield stage.step(tag, {0: [command]})


def main(
    folder: Path, /, steps: int = 1000, noise_repeats: int = 500, seed: int | None = None
) -> None:
    """Start the rcssserver on PATH, and write three recordings.

    Args:
        folder: Where they go. Recordings that are there already are never overwritten.
        steps: Of random play without noise, once without a referee and once with.
        noise_repeats: Of each of five steps with noise.
        seed: For the scenes and commands; by default a new one.
    """
    if min(steps, noise_repeats) < 1:
        raise SystemExit("steps and noise_repeats must be at least 1")
    seed = secrets.randbits(32) if seed is None else seed
    play = partial(scrambles, steps=steps, rng=np.random.default_rng(seed))
    kinds = {
        "exact_fresh": (3, False, False, play),
        "exact_referee_fresh": (3, True, False, play),
        "noise_fresh": (1, False, True, partial(repeats, count=noise_repeats)),
    }
    paths = {name: folder / f"{name}.jsonl.gz" for name in kinds}
    for path in filter(Path.exists, paths.values()):
        raise SystemExit(f"{path} exists already")
    for name, (size, refereed, noise, record) in kinds.items():
        with closing(Stage(size, refereed=refereed, noise=noise)) as stage:
            settings, rows = stage.session.trainer.settings, list(record(stage))
        header = {"header": True, "name": name, "scenario_seed": seed, "rows": len(rows)}
        header |= {"protocol": protocol.VERSION, "server_params": settings, "player_params": {}}
        header |= {"players": stage.names, "goalies": []}
        folder.mkdir(parents=True, exist_ok=True)
        with gzip.open(paths[name], "xt") as file:
            file.writelines(json.dumps(line) + "\n" for line in (header, *rows))
        print(f"{paths[name]}: {len(rows)} steps")


if __name__ == "__main__":
    tyro.cli(main)
