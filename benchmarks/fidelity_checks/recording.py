"""Reads a recording: gzipped JSON lines, a header and then a row for each step of the server."""

import gzip
import json
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from soccer_envs.server.protocol import read_command, split_commands
from soccer_envs.sim.commands import Command, Kind, store_command
from soccer_envs.sim.modes import parse_mode
from soccer_envs.sim.params import Params, params_from_server
from soccer_envs.sim.pitch import BENCH_SPACING, HALF_WIDTH
from soccer_envs.sim.records import new_records
from soccer_envs.sim.world import LEFT, RIGHT, TEAM_SIZE, World

Records = NDArray[Any]
Row = dict[str, Any]
Key = tuple[str, ...]  # The path of a field in a world.

UNREADABLE = (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, AttributeError)
NAMES = [f"{side}{unum}" for side in "lr" for unum in range(1, TEAM_SIZE + 1)]
MOTION = ("x", "y", "vx", "vy")
PLAYER_NUMBERS = (
    *MOTION, "body", "neck", "stamina", "effort", "recovery", "capacity", "tackle", "charged"
)  # fmt: skip


class Verdict(NamedTuple):
    faults: list[str]
    note: str = ""


@dataclass(frozen=True)
class Recording:
    path: Path
    header: dict[str, Any]
    rows: list[Row]

    @property
    def refereed(self) -> bool:
        options = self.header["server_params"]
        return bool(options.get("coach_w_referee") or not options.get("coach"))

    def params(self, **changes: float) -> Params:
        by_trainer = {"kick_off_wait": 10**6}  # It starts each half, not the clock.
        return params_from_server(self.header["server_params"] | by_trainer | changes)

    def blank_world(self) -> Records:
        """An array of one world. It has every seat, so that one kernel serves all recordings."""
        worlds = new_records(World, 1, seats=len(NAMES))
        for name, player in zip(NAMES, worlds[0].players, strict=True):
            player.side, player.unum = LEFT if name[0] == "l" else RIGHT, int(name[1:])
            player.goalie = name in self.header["goalies"]
        return worlds


def read_recording(path: Path) -> Recording:
    with gzip.open(path, "rt", encoding="utf-8-sig") as lines:
        header, *rows = [json.loads(line) for line in lines if line.strip()]
    if not rows or len(rows) != header["rows"]:
        raise ValueError(f"it has {len(rows)} rows, and its header promises {header['rows']}")
    return Recording(path, header, rows)


def read_state(state: Row) -> dict[Key, Any]:
    """A row's `before` or `after`, by field. Those of players are arrays over all seats."""
    if (mode := parse_mode(state["mode"])) is None:
        raise ValueError(f"the mode {state['mode']} is not simulated")
    fields: dict[Key, Any] = {("ball", name): float(state["ball"][name]) for name in MOTION}
    fields[("time",)], fields[("mode",)], fields[("mode_side",)] = state["time"], *mode
    fields[("left_score",)], fields[("right_score",)] = state["score"]

    players = state["players"]
    seats = [NAMES.index(name) for name in players]
    columns = {name: [player[name] for player in players.values()] for name in PLAYER_NUMBERS}
    for thing in ("ball", "player", "post"):
        columns[f"hit_{thing}"] = [thing in player["collision"] for player in players.values()]
    for name, values in (columns | {"active": 1.0}).items():
        fields["players", name] = _BENCH.get(name, _ZEROS).copy()
        fields["players", name][seats] = values
    return fields


_ZEROS = np.zeros(len(NAMES))
_BENCH = {
    "x": BENCH_SPACING * np.outer((RIGHT, LEFT), np.arange(1, TEAM_SIZE + 1)).ravel(),
    "y": _ZEROS - HALF_WIDTH - BENCH_SPACING,
}


def field_of(worlds: Records, key: Key) -> Records:
    return worlds[key[0]] if len(key) == 1 else worlds[key[0]][key[1]]


def load_state(worlds: Records, state: dict[Key, Any]) -> None:
    for key, value in state.items():
        field_of(worlds, key)[...] = value


def read_commands(row: Row) -> Records:
    """The commands by turn and seat: each player's first body command, then its second, ..."""
    turns = max((len(texts) for texts in row["commands"].values()), default=0)
    commands = new_records(Command, max(1, turns) * len(NAMES)).reshape(-1, len(NAMES))
    for name, texts in row["commands"].items():
        seat, sent = NAMES.index(name), split_commands("".join(texts).encode())
        parsed = (read_command([each]) for each in sent)
        for turn, command in enumerate(each for each in parsed if each.kind != Kind.NONE):
            store_command(commands[turn, seat], command)
        commands[0, seat].neck = read_command(sent).neck
    return commands
