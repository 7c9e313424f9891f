"""Writes a replay as a version 6 log."""

import re
import time
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from soccer_envs.sim.params import SERVER_PARAMS, PlayerType
from soccer_envs.sim.records import fields_of
from soccer_envs.view.logs.assembly import BLOCK, COLUMNS
from soccer_envs.view.logs.text import LABELS
from soccer_envs.view.replay import Replay, State, check_frames, starts_tackle

TEAM_NAME = re.compile(r"[+-_a-z]{1,15}")  # The server's: the range takes in digits and `.@/`.
DECIMALS = {"effort": 6, "recovery": 6}

# Replays keep no focus point, and tell of no commands but kicks, catches and tackles.
_PLAYER = " ((@) %d %s ~ ~ ~ ~ ~ ~ (v h ~) (fp 0 0) (s ~ ~ ~ ~) (c %d 0 0 %d 0 0 0 0 %d 0 0 0))"
_SHOW = "(show %d ((b) ~ ~ ~ ~)" + "".join(_PLAYER.replace("@", label) for label in LABELS) + ")"
_SHOW = _SHOW.replace("~", "%.10g")


def log_lines(replay: Replay) -> Iterator[str]:
    for name in replay.teams:
        if not TEAM_NAME.fullmatch(name) or name == "null":
            raise ValueError(
                "In a game log a team's name is 1 to 15 letters, digits or marks such as _-+.@, "
                f"without spaces, quotes or round brackets, and not 'null'; got {name!r}"
            )
    check_frames(replay.frames)
    params: Any = replay.params
    yield "ULG6"
    settings = {name: params[name] for name in SERVER_PARAMS}
    del settings["random_seed"]  # It only stands for the types, which follow in full.
    yield _entry("server_param", settings)
    yield _entry("player_param", {"player_types": len(params.types)})
    for index, kind in enumerate(params.types):
        values = {name: kind[name] for name in fields_of(PlayerType)}
        yield _entry("player_type", {"id": index, **values})
    yield from _play(replay)
    if replay.cut_off:  # The result marks a log as whole.
        return
    sides = [f"{name}_{goals}" for name, goals in zip(replay.teams, replay.score[-1], strict=True)]
    yield f'(msg {replay.time[-1]} 1 "(result {time.strftime("%Y%m%d%H%M")} {"-vs-".join(sides)})")'


def _entry(kind: str, values: Mapping[str, Any]) -> str:
    pairs = "".join(
        f"({name} {np.format_float_positional(float(value), trim='-')})"
        for name, value in values.items()
    )
    return f"({kind} {pairs})"


def _play(replay: Replay) -> Iterator[str]:
    mode = score = None
    # Logs know a ball in the goalie's hands only as a free kick.
    words = [word.replace("goalie_catch_ball", "free_kick") for word in replay.mode.tolist()]
    rows = zip(replay.time.tolist(), words, replay.score.tolist(), _numbers(replay), strict=True)
    for cycle, word, goals, numbers in rows:
        if word != mode:
            yield f"(playmode {cycle} {word})"
        if goals != score:
            yield f"(team {cycle} {' '.join(replay.teams)} {goals[0]} {goals[1]})"
        yield _SHOW % (cycle, *numbers)
        mode, score = word, goals


def _numbers(replay: Replay) -> Iterator[list[Any]]:
    """What fills each show."""
    states = replay.players["state"]
    deeds = [states & State.KICK != 0, states & State.CATCH != 0, starts_tackle(states)]
    counts = np.stack(deeds, axis=-1).cumsum(axis=0, dtype=np.int32)
    for start in range(0, len(replay), BLOCK):
        part, block = replay[start : start + BLOCK], slice(start, start + BLOCK)
        columns = [part.players[name].round(DECIMALS.get(name, 4)) for name in COLUMNS]
        table = np.concatenate([np.stack(columns, axis=-1), counts[block]], axis=-1)
        for ball, players, bits in zip(part.ball.tolist(), table, states[block], strict=True):
            numbers = players.ravel().tolist()
            numbers[1 :: players.shape[1]] = map(hex, bits.tolist())
            yield [round(value, 4) for value in ball] + numbers
