"""Reads JSON logs: one array, whose entries each have a single key."""

import json
import re
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.sim.world import TEAM_SIZE
from soccer_envs.view.logs.assembly import COLUMNS, MAX_ENTRY, TOO_LONG, Assembly, Damage, table
from soccer_envs.view.replay import FRAME

LABELS = [f'"{side}","unum":{unum}' for side in "lr" for unum in range(1, TEAM_SIZE + 1)]
BALL_KEYS = ("x", "y", "vx", "vy")
PLAYER_KEYS = (*COLUMNS[:8], "vq", "vw", *COLUMNS[9:])
MAX_DEPTH = 16  # A real entry is 4 deep.
TOO_DEEP = f"an entry is nested deeper than {MAX_DEPTH}, the limit"

_NUMBERS = np.dtype([(name, FRAME["players"].base[name]) for name in COLUMNS])
_BETWEEN = re.compile(r"\s*+(,?)\s*+")
_LAST_WORD = re.compile(r'\s*+(?:"(?:[^"\\\n]|\\.)*+\\?|[\w.+-]*+)\s*+')


def _pattern(keys: tuple[str, ...]) -> str:
    return ",".join('"vq":"[hl]"' if key == "vq" else f'"{key}":[-0-9][-+.0-9eE]*+' for key in keys)


# Shows just as the server spells them are cut up as text, in half the time that decoding takes.
_HEAD = re.compile(
    rf'\{{"show":\{{"time":(\d+),(?:"stime":\d+,)?"ball":\{{({_pattern(BALL_KEYS)})\}},"players":\['
)
_PLAYER = re.compile(
    rf'\{{"side":("[lr]","unum":\d++),({_pattern(PLAYER_KEYS)}),[a-z0-9_":,.-]*+\}}'
)
_GAPS = ["", *[","] * (len(LABELS) - 1), ""]
_END = "]}}"
_DECODER = json.JSONDecoder()


class JsonLog(Assembly):
    def read(self, text: str) -> None:
        position, is_first = text.index("[") + 1, True
        while gap := _BETWEEN.match(text, position):
            position = gap.end()
            if position == len(text):
                break
            self.begin_entry(text, position)
            if text[position] == "]":
                if text[position + 1 :].strip():
                    raise ValueError("there is more after the end of the log")
                self.is_whole = True
                return
            if bool(gap[1]) == is_first:
                raise ValueError("entries must have one comma between them")
            is_first = False
            end = self._add_spelt_show(text, position) or self._add_decoded(text, position)
            if end is None:
                break
            position = end
        self.is_whole = False

    def fill(self, frames: NDArray[Any], shows: list[Any]) -> None:
        times, balls, teams = zip(*shows, strict=True)
        frames["time"] = table(list(times), frames["time"].dtype)
        frames["ball"] = _values(list(balls), BALL_KEYS, frames["ball"].dtype)
        numbers = _values([row for rows in teams for row in rows], PLAYER_KEYS, _NUMBERS)
        frames["players"][list(COLUMNS)] = numbers.reshape(len(frames), -1)

    def _add_spelt_show(self, text: str, start: int) -> int | None:
        """Add a show in the server's own spelling, and return where it ends."""
        head = _HEAD.match(text, start)
        if not head or (end := text.find(_END, head.end(), start + MAX_ENTRY)) < 0:
            return None
        parts = _PLAYER.split(text[head.end() : end], len(LABELS))
        if parts[::3] != _GAPS or parts[1::3] != LABELS:
            return None
        self.add_show((head[1], head[2], parts[2::3]))
        return end + len(_END)

    def _add_decoded(self, text: str, start: int) -> int | None:
        """Add any entry, and return where it ends; None if the log is cut off within it."""
        piece = text[start : start + MAX_ENTRY]
        try:
            entry, length = _DECODER.raw_decode(piece)
        except RecursionError:
            raise ValueError(TOO_DEEP) from None
        except json.JSONDecodeError as error:
            if not _LAST_WORD.fullmatch(piece, error.pos):  # A cut spoils just the last word.
                line = self.line + error.lineno - 1
                raise Damage(line, f"this is not JSON: {error.msg}") from error
            if start + len(piece) < len(text):
                raise ValueError(TOO_LONG) from None
            return None
        _require_shallow(entry)
        self._add(entry)
        return start + length

    def _add(self, entry: Any) -> None:
        if not (isinstance(entry, dict) and len(entry) == 1):
            raise ValueError("an entry of a game log is an object with one key")
        ((kind, body),) = entry.items()
        try:
            self._add_body(kind, body)
        except KeyError as error:
            raise ValueError(f"a {kind} entry lacks {error}") from error
        except (TypeError, AttributeError) as error:
            raise ValueError(f"a {kind} entry is not laid out as the server's are") from error

    def _add_body(self, kind: str, body: Any) -> None:
        if kind == "show":
            players = body["players"]
            if [f'"{each["side"]}","unum":{each["unum"]}' for each in players] != LABELS:
                raise ValueError("a show must list the 22 players in order")
            rows = [_spelt(each, PLAYER_KEYS) for each in players]
            time = _spelt(body, ("time",)).removeprefix("time:")
            self.add_show((time, _spelt(body["ball"], BALL_KEYS), rows))
        elif kind == "playmode":
            self.add_mode(body["mode"])
        elif kind == "team":
            left, right = body["l"], body["r"]
            self.add_teams(left["name"], right["name"], (left["score"], right["score"]))
        elif kind in ("server_param", "player_type"):
            if not all(isinstance(value, (str, int, float)) for value in body.values()):
                raise ValueError(f"a {kind} entry has a value that is no number or text")
            self.add_settings(kind, body)
        elif kind not in ("version", "timestamp", "player_param", "msg", "team_graphic"):
            raise ValueError(f"a game log has no entry {kind[:40]!r}")


def _require_shallow(entry: Any) -> None:
    level: list[Any] = [[entry]]
    for _ in range(MAX_DEPTH + 1):
        members = (each.values() if isinstance(each, dict) else each for each in level)
        level = [it for it in chain.from_iterable(members) if isinstance(it, (dict, list))]
        if not level:
            return
    raise ValueError(TOO_DEEP)


def _spelt(values: dict[str, Any], keys: tuple[str, ...]) -> str:
    if not all(key == "vq" or type(values[key]) in (int, float) for key in keys):
        raise ValueError("a show has a value that is not a number")
    return ",".join(f"{key}:{0 if key == 'vq' else values[key]}" for key in keys)


def _values(rows: list[str], keys: tuple[str, ...], dtype: np.dtype[Any]) -> NDArray[Any]:
    """The numbers in rows of `key:value,key:value`."""
    columns = [2 * index + 1 for index, key in enumerate(keys) if key != "vq"]
    return table([row.replace(":", ",") for row in rows], dtype, delimiter=",", usecols=columns)
