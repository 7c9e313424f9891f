"""Reads the formation files of HELIOS and agent2d teams: JSON, text version 2, and static text."""

import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from soccer_envs.sim.world import TEAM_SIZE

MAX_BYTES = 4 * 2**20  # A real file has up to 80 kB and 128 samples, and its JSON is 4 deep.
MAX_SAMPLES = 2000
MAX_DEPTH = 16
REACH = 60.0  # No coordinate is farther from the centre spot.
SAME_PLACE = 0.01  # The precision of the files.
DELAUNAY, STATIC = "DelaunayTriangulation", "Static"
NUMBERS = [str(number) for number in range(1, TEAM_SIZE + 1)]

_COMMENT = r"(?:#|//).*"
_JSON_TOKEN = re.compile(rf'"(?:[^"\\\n]|\\.)*+"?|[][{{}}]|{_COMMENT}')
_DECIMAL = re.compile(r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?")

_Sample = tuple[str, list[list[float]]]  # Where it is in the file; the ball, then the players.


class Samples(NamedTuple):
    """For a team that attacks +x. A static formation has one sample."""

    balls: NDArray[np.float64]  # (samples, 2)
    players: NDArray[np.float64]  # (samples, 11, 2), by shirt number.


class _Fault(Exception):
    """Its arguments are the place in the file and the problem."""


def read_formation(path: str | PathLike[str]) -> Samples:
    """The samples of a formation file, whatever it is called. Damage raises ValueError."""
    with Path(path).open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(f"{path} is larger than {MAX_BYTES >> 20} MB, the limit for a formation")
    text = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), "replace").read()
    if not text.strip():
        raise ValueError(f"{path}, line 1: the file is empty")
    is_json = re.match(rf"(?:\s|{_COMMENT}+)*+\{{", text)
    try:
        return _gathered(_read_json(text) if is_json else _read_text(_Lines(text)))
    except _Fault as fault:
        raise ValueError("{}, {}: {}".format(path, *fault.args)) from None


def _gathered(samples: Iterator[_Sample]) -> Samples:
    places: list[str] = []
    points = []
    for place, sample in samples:
        if len(places) == MAX_SAMPLES:
            raise _Fault(place, f"there are more than {MAX_SAMPLES} samples, the limit")
        places.append(place)
        points.append(sample)
    table = np.array(points)
    gaps, nearest = KDTree(table[:, 0]).query(table[:, 0], 2)
    for index in np.flatnonzero(gaps[:, 1] < 0.5 * SAME_PLACE):
        first, second = sorted(nearest[index])
        raise _Fault(places[second], f"the ball is where the sample at {places[first]} has it")
    return Samples(table[:, 0], table[:, 1:])


def _coordinate(value: Any, place: str) -> float:
    """HELIOS takes a JSON number in quotes too."""
    is_number = isinstance(value, float) or (isinstance(value, str) and _DECIMAL.fullmatch(value))
    if not (is_number and abs(float(value)) <= REACH):
        raise _Fault(place, f"expected a number from {-REACH:g} to {REACH:g}; got {value!r:.40}")
    return float(value)


class _Lines:
    """The lines of a text file that say something, as words."""

    def __init__(self, text: str) -> None:
        lines = re.sub(_COMMENT, "", text).split("\n")
        said = [(number, words) for number, line in enumerate(lines, 1) if (words := line.split())]
        self._left, self.place = said[::-1], "line 1"
        self.ends_in_word = bool(lines[-1][-1:].strip()) and text.endswith(lines[-1])

    def peek(self) -> list[str]:
        return self._left[-1][1] if self._left else []

    def take(self, form: str) -> list[str]:
        """The next line's words in the places where `form` has a <name>. The rest must match."""
        if not self._left:
            raise _Fault(self.place, f"the file is cut off here; expected {form!r} next")
        number, words = self._left.pop()
        self.place, wanted = f"line {number}", form.split()
        pairs = list(zip(wanted, words, strict=False))
        if len(words) != len(wanted) or any(a != b and a[0] != "<" for a, b in pairs):
            raise _Fault(self.place, f"expected {form!r}; got {' '.join(words)[:60]!r}")
        return [word for slot, word in pairs if slot[0] == "<"]

    def end(self) -> None:
        if self._left:
            raise _Fault(f"line {self._left[-1][0]}", "expected nothing more")

    def point(self, start: str) -> list[float]:
        return [_coordinate(word, self.place) for word in self.take(f"{start} <x> <y>")[-2:]]


def _read_text(lines: _Lines) -> Iterator[_Sample]:
    if lines.peek() == ["Formation", STATIC]:
        lines.take(f"Formation {STATIC}")
        yield lines.place, [[0.0, 0.0], *(lines.point(f"{number} <role>") for number in NUMBERS)]
        if lines.ends_in_word and not lines.peek():  # This format has no other mark of its end.
            raise _Fault(lines.place, "the last number may be cut off. If not, end the line")
    else:
        try:
            lines.take(f"Formation {DELAUNAY} 2")
        except _Fault as fault:
            others = f"The other formats that can be read are JSON and 'Formation {STATIC}'"
            raise _Fault(lines.place, f"{fault.args[1]}. {others}") from None
        yield from _read_version_2(lines)
    lines.end()


def _read_version_2(lines: _Lines) -> Iterator[_Sample]:
    lines.take("Begin Roles")
    for number in NUMBERS:
        lines.take(f"{number} <role> <partner>")
    lines.take("End Roles")
    (count,) = lines.take("Begin Samples 2 <count>")
    if not (re.fullmatch(r"[0-9]{1,9}", count) and 1 <= int(count) <= MAX_SAMPLES):
        raise _Fault(lines.place, f"expected from 1 to {MAX_SAMPLES} samples; got {count:.40}")
    for index in range(int(count)):
        lines.take(f"----- {index} -----")
        yield lines.place, [lines.point(name) for name in ("Ball", *NUMBERS)]
    lines.take("End Samples")  # Without it, a cut in the last number would go unseen.
    if lines.peek():
        lines.take("End")


class _Object(dict[str, Any]):
    """Remembers a repeated key, which `json` would let the last value have."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        counts = Counter(key for key, _ in pairs) if len(self) < len(pairs) else {}
        self.repeated = [key for key, count in counts.items() if count > 1]


def _members(value: Any, place: str, *keys: str) -> list[Any]:
    if not isinstance(value, _Object):
        raise _Fault(place, f"expected an object; got {value!r:.40}")
    for key in value.repeated:
        raise _Fault(place, f"{key!r:.40} is given twice")
    for key in keys:
        if key not in value:
            raise _Fault(place, f"{key!r} is missing")
    return [value[key] for key in keys]


def _parse_json(text: str) -> Any:
    depth = 0

    def without_comment(token: re.Match[str]) -> str:
        nonlocal depth
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_DEPTH:
            line = text.count("\n", 0, token.start()) + 1
            raise _Fault(f"line {line}", f"the JSON is nested deeper than {MAX_DEPTH}, the limit")
        return "" if token[0][0] in "#/" else token[0]

    try:
        plain = _JSON_TOKEN.sub(without_comment, text)
        return json.loads(plain, object_pairs_hook=_Object, parse_int=float)
    except json.JSONDecodeError as error:
        problem = "is cut off, or lacks a closing bracket" if depth > 0 else "is damaged"
        place = f"line {error.lineno}, column {error.colno}"
        raise _Fault(place, f"the JSON {problem} ({error.msg})") from None


def _read_json(text: str) -> Iterator[_Sample]:
    method, data = _members(_parse_json(text), "top level", "method", "data")
    if method not in (DELAUNAY, STATIC):
        raise _Fault("method", f"expected {DELAUNAY} or {STATIC}; got {method!r:.40}")
    if not isinstance(data, list) or not data or (method == STATIC and len(data) > 1):
        raise _Fault(
            "data", f"expected a list of {'one sample' if method == STATIC else 'samples'}"
        )
    names = ("ball", *NUMBERS)
    for index, sample in enumerate(data):
        place, points = f"data[{index}]", []
        for name, point in zip(names, _members(sample, place, *names), strict=True):
            x, y = _members(point, at := f"{place}.{name}", "x", "y")
            points.append([_coordinate(x, f"{at}.x"), _coordinate(y, f"{at}.y")])
        for key in sample:
            if key.isdigit() and key not in names:
                raise _Fault(place, f"a team has no player {key:.40}")
        yield place, points
