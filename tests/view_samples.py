"""Replays and logs for the tests of `soccer_envs.view`."""

import json
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from soccer_envs.sim.params import make_params
from soccer_envs.view import Replay, State, read_log
from soccer_envs.view.replay import new_frames

RECORDINGS = Path(__file__).parents[2] / "shared" / "rcssserver" / "recordings"


@cache
def server_log(name):
    if not (path := RECORDINGS / f"{name}.rcg.gz").exists():
        pytest.skip(f"needs the server's own log {path.name}")
    return read_log(path)


def scene(count=1):
    """Frames of open play with nobody on the pitch."""
    frames = new_frames(count)
    frames["mode"], frames["time"] = "play_on", np.arange(1, count + 1)
    for name, value in {"stamina": 8000, "effort": 1, "recovery": 1, "view_angle": 120}.items():
        frames["players"][name] = value
    return Replay(frames, make_params())


def random_match(count=12, seed=0):
    """Eleven a side, with numbers that a log holds exactly."""
    rng, replay = np.random.default_rng(seed), scene(count)
    for things in (replay.ball, replay.players):
        for name, reach in {"x": 50, "y": 30, "vx": 0.4, "vy": 0.4}.items():
            things[name] = rng.uniform(-reach, reach, things.shape).round(4)
    players = replay.players
    for name, low, high in (("body", -180, 180), ("neck", -90, 90), ("capacity", 0, 130600)):
        players[name] = rng.uniform(low, high, players.shape).round(3)
    players["type"] = rng.integers(0, 18, 22)
    players["state"] = State.PRESENT | rng.choice([0, State.KICK, State.YELLOW_CARD], players.shape)
    players["state"][:, [0, 11]] |= State.GOALIE
    replay.mode[-3:], replay.score[-3:] = "goal_r", (0, 1)
    params = make_params({"ball_decay": 0.9})
    params["types"]["player_decay"] = np.linspace(0.3, 0.47, 18).round(2)
    return Replay(replay.frames, params, ("Us", "Them-2"))


def as_json(replay, **layout):
    """A JSON log with one entry a line, and the keys in the server's order."""
    entries = [{"version": "19.0.0"}, {"server_param": {"ball_decay": 0.9, "coach": False}}]
    for frame in replay.frames:
        time, (left, right) = int(frame.time), frame.score.tolist()
        teams = {"l": {"name": "Us", "score": left}, "r": {"name": "Them-2", "score": right}}
        players = [
            {"side": "l" if each.side > 0 else "r"}
            | _pick(each, "unum type state x y vx vy body neck")
            | {"vq": "h", "vw": float(each.view_angle)}
            | _pick(each, "stamina effort recovery capacity")
            | {"kick": 0, "dash": 3}
            for each in frame.players
        ]
        entries += [
            {"playmode": {"time": time, "mode": str(frame.mode)}},
            {"team": {"time": time, **teams}},
            {"show": {"time": time, "ball": _pick(frame.ball, "x y vx vy"), "players": players}},
        ]
    layout = layout or {"separators": (",", ":")}
    return "[\n" + ",\n".join(json.dumps(entry, **layout) for entry in entries) + "\n]\n"


def _pick(record, names):
    return {name: record[name].item() for name in names.split()}
