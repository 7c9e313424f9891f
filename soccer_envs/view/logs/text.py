"""Reads versions 5 and 6, which have one bracketed entry a line."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer_envs.sim.world import TEAM_SIZE
from soccer_envs.view.logs.assembly import COLUMNS, MAX_ENTRY, TOO_LONG, Assembly, table
from soccer_envs.view.replay import FRAME

LABELS = [f"{side} {unum}" for side in "lr" for unum in range(1, TEAM_SIZE + 1)]

_WORD = re.compile(r"\S")
_HEAD = re.compile(r"\(show (\d+) \(\(b\) ([^)\s][^)]*)\)")
# The groups are the label, the state, and the numbers in four runs. Arm, focus and counters drop.
_PLAYER = re.compile(
    r" \(\(([lr] \d++)\) (\d++ )((?:0x)?[0-9a-fA-F]++)( [^ ]++ [^ ]++ [^ ]++ [^ ]++ [^ ]++ [^ ]++) "
    r"(?:[^ (]++ [^ (]++ )?"
    r"\(v [hl]( [^ )]++)\) (?:\(fp [^)]*+\) )?\(s( [^)]*+)\) (?:\(f [^)]*+\) )?\(c [0-9 ]*+\)\)"
)
_STRIDE = _PLAYER.groups + 1
_GAPS = [""] * (len(LABELS) - 1) + [")"]
_NUMBERS = np.dtype([(name, FRAME["players"].base[name]) for name in COLUMNS if name != "state"])

_PARAMS = re.compile(
    r'\((server_param|player_param|player_type) ((?:\(\w+ (?:"[^"]*"|[^()"]*)\) ?)*+)\)'
)
_PAIR = re.compile(r'\((\w+) ("[^"]*"|[^()"]*)\)')
_MODE = re.compile(r"\(playmode \d+ (\w+)\)")
_TEAM = re.compile(r"\(team \d+ (\S+) (\S+) (\d+) (\d+)(?: \d+ \d+ \d+ \d+)?\)")
_MESSAGE = re.compile(r'\(msg \d+ \d+ "(.*)"\)')


class TextLog(Assembly):
    def read(self, text: str) -> None:
        entries = _lines(text)
        self.begin_entry(text, next(entries)[0])  # The version.
        for position, line in entries:
            self.begin_entry(text, position)
            if len(line) > MAX_ENTRY:
                raise ValueError(TOO_LONG)
            if not (self._add_show(line) or self._add_other(line)):
                # Only a last line that merely stops short is a cut.
                if not _stops_short(line) or next(entries, None):
                    raise ValueError(f"this is not an entry of a game log: {line[:40]!r}...")
                self.is_whole = False

    def fill(self, frames: NDArray[Any], shows: list[Any]) -> None:
        frames["time"] = [int(head[1]) for head, _ in shows]
        frames["ball"] = table([head[2] for head, _ in shows], frames["ball"].dtype)
        parts = list(chain.from_iterable(each for _, each in shows))
        runs = (parts[group::_STRIDE] for group in (1, 3, 4, 5))
        numbers = table(list(map("".join, zip(*runs, strict=True))), _NUMBERS)
        players, states = frames["players"], parts[2::_STRIDE]
        players[list(_NUMBERS.names or ())] = numbers.reshape(players.shape)
        bits = {word: int(word, 16) for word in set(states)}
        players["state"] = np.fromiter(map(bits.get, states), np.int32).reshape(players.shape)

    def _add_show(self, line: str) -> bool:
        start, *parts = _PLAYER.split(line, len(LABELS)) if line.startswith("(show ") else [""]
        head = _HEAD.fullmatch(start)
        if head and parts[::_STRIDE] == LABELS and parts[_STRIDE - 1 :: _STRIDE] == _GAPS:
            self.add_show((head, parts))
            return True
        return False

    def _add_other(self, line: str) -> bool:
        if found := _MODE.fullmatch(line):
            self.add_mode(found[1])
        elif found := _TEAM.fullmatch(line):
            self.add_teams(found[1], found[2], (int(found[3]), int(found[4])))
        elif found := _MESSAGE.fullmatch(line):
            self.add_message(found[1])
        elif found := _PARAMS.fullmatch(line):
            self.add_settings(
                found[1], {name: _value(text) for name, text in _PAIR.findall(found[2])}
            )
        return found is not None


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Those that are not blank, stripped, and where they start."""
    end = 0
    while word := _WORD.search(text, end):
        if (end := text.find("\n", start := word.start())) < 0:
            end = len(text)
        yield start, text[start:end].rstrip()


def _value(text: str) -> int | float | str:
    if re.fullmatch(r"-?\d+", text):
        return int(text)
    return float(text) if re.fullmatch(r"-?\d+(\.\d*)?(e[-+]?\d+)?", text) else text


def _stops_short(line: str) -> bool:
    return line.startswith("(") and (line.count("(") > line.count(")") or line.startswith("(msg "))
