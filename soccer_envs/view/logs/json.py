"""Reads JSON logs: one array, whose entries each have a single key."""

import json
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.sim.world import TEAM_SIZE
from soccer_envs.view.logs.assembly import COLUMNS, Assembly, Damage, table
from soccer_envs.view.replay import FRAME

LABELS = [f'"{side}","unum":{unum}' for side in "lr" for unum in range(1, TEAM_SIZE + 1)]
BALL_KEYS = ("x", "y", "vx", "vy")
PLAYER_KEYS = (*COLUMNS[:8], "vq", "vw", *COLUMNS[9:])

_NUMBERS = np.dtype([(name, FRAME["players"].base[name]) for name in COLUMNS])
_BETWEEN = re.compile(r"\s*+(,?)\s*+")
_LAST_WORD = re.compile(r'\s*+(?:"(?:[^"\\\n]|\\.)*+\\?|[\w.+-]*+)\s*+')


def _pattern(keys: tuple[str, ...]) -> str:
    return ",".join('"vq":"[hl]"' if key == "vq" else f'"{key}":[-0-9][^,}}]*+' for key in keys)


# Shows just as the server spells them are cut up as text, in half the time that decoding takes.
_HEAD = re.compile(
    rf'\{{"show":\{{"time":(\d+),(?:"stime":\d+,)?"ball":\{{({_pattern(BALL_KEYS)})\}},"players":\['
)
_PLAYER = re.compile(
    rf'\{{"side":("[lr]","unum":\d++),({_pattern(PLAYER_KEYS)}),[a-z0-9_":,.-]*+\}}'
)
_GAPS = ["", *[","] * (len(LABELS) - 1), ""]
_END = "]}}"
LONGEST_SHOW = 2**14


class JsonLog(Assembly):
    def read(self, text: str) -> None:
        decode, position, counted = json.JSONDecoder().raw_decode, text.index("[") + 1, 0
        is_first = True
        while gap := _BETWEEN.match(text, position):
            position = gap.end()
            if position == len(text):
                self.is_whole = False
                return
            self.line, counted = self.line + text.count("\n", counted, position), position
            if text[position] == "]":
                if text[position + 1 :].strip():
                    raise ValueError("there is more after the end of the log")
                self.is_whole = True
                return
            if bool(gap[1]) == is_first:
                raise ValueError("entries must have one comma between them")
            is_first = False
            if end := self._add_spelt_show(text, position):
                position = end
                continue
            try:
                entry, position = decode(text, position)
            except json.JSONDecodeError as error:
                if not _LAST_WORD.fullmatch(text, error.pos):  # A cut spoils just the last word.
                    raise Damage(error.lineno, f"this is not JSON: {error.msg}") from error
                self.is_whole = False
                return
            self._add(entry)

    def fill(self, frames: NDArray[Any], shows: list[Any]) -> None:
        times, balls, teams = zip(*shows, strict=True)
        frames["time"] = list(map(int, times))
        frames["ball"] = _values(list(balls), BALL_KEYS, frames["ball"].dtype)
        numbers = _values([row for rows in teams for row in rows], PLAYER_KEYS, _NUMBERS)
        frames["players"][list(COLUMNS)] = numbers.reshape(len(frames), -1)

    def _add_spelt_show(self, text: str, start: int) -> int | None:
        """Add a show in the server's own spelling, and return where it ends."""
        head = _HEAD.match(text, start)
        if not head or (end := text.find(_END, head.end(), head.end() + LONGEST_SHOW)) < 0:
            return None
        parts = _PLAYER.split(text[head.end() : end], len(LABELS))
        if parts[::3] != _GAPS or parts[1::3] != LABELS:
            return None
        self.add_show((head[1], head[2], parts[2::3]))
        return end + len(_END)

    def _add(self, entry: Any) -> None:
        if not (isinstance(entry, dict) and len(entry) == 1):
            raise ValueError("an entry of a game log is an object with one key")
        ((kind, body),) = entry.items()
        if kind == "show":
            players = body["players"]
            if [f'"{each["side"]}","unum":{each["unum"]}' for each in players] != LABELS:
                raise ValueError("a show must list the 22 players in order")
            rows = [_spelt(each, PLAYER_KEYS) for each in players]
            self.add_show((str(body["time"]), _spelt(body["ball"], BALL_KEYS), rows))
        elif kind == "playmode":
            self.add_mode(body["mode"])
        elif kind == "team":
            left, right = body["l"], body["r"]
            self.add_teams(left["name"], right["name"], (left["score"], right["score"]))
        elif kind in ("server_param", "player_type"):
            self.add_settings(kind, body)
        elif kind not in ("version", "timestamp", "player_param", "msg", "team_graphic"):
            raise ValueError(f"a game log has no entry {kind[:40]!r}")


def _spelt(values: dict[str, Any], keys: tuple[str, ...]) -> str:
    if not all(key == "vq" or type(values[key]) in (int, float) for key in keys):
        raise ValueError("a show has a value that is not a number")
    return ",".join(f"{key}:{0 if key == 'vq' else values[key]}" for key in keys)


def _values(rows: list[str], keys: tuple[str, ...], dtype: np.dtype[Any]) -> NDArray[Any]:
    """The numbers in rows of `key:value,key:value`."""
    columns = [2 * index + 1 for index, key in enumerate(keys) if key != "vq"]
    return table([row.replace(":", ",") for row in rows], dtype, delimiter=",", usecols=columns)
