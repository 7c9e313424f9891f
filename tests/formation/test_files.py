import json
import re

import numpy as np
import pytest

from mangling import mangled
from soccer_policies.formation import files
from soccer_policies.formation.files import read_formation

POINTS = np.random.default_rng(0).uniform(-30.0, 30.0, (3, 12, 2)).round(2)
POINTS[0, 0] = 0.0
NAMES = ["ball", *map(str, range(1, 12))]


def as_json(points=POINTS, method="DelaunayTriangulation"):
    data = [
        {"index": index} | {n: {"x": x, "y": y} for n, (x, y) in zip(NAMES, sample, strict=True)}
        for index, sample in enumerate(points.tolist())
    ]
    roles = [{"number": n, "name": "Role #1 // [", "pair": 0} for n in range(1, 12)]
    return json.dumps({"method": method, "role": roles, "data": data}, indent=1) + "\n"


def as_text(points=POINTS):
    lines = ["Formation DelaunayTriangulation 2", "Begin Roles"]
    lines += [*(f"{n} Role 0" for n in NAMES[1:]), "End Roles", f"Begin Samples 2 {len(points)}"]
    for index, sample in enumerate(points):
        lines.append(f"----- {index} -----")
        lines += [f"{n.title()} {x} {y}" for n, (x, y) in zip(NAMES, sample, strict=True)]
    return "\n".join([*lines, "End Samples", "End", ""])


STATIC = "Formation Static\n" + "".join(
    f"{n} Role {x} {y}\n" for n, (x, y) in enumerate(POINTS[0, 1:], 1)
)
JSON, TEXT = as_json(), as_text()
CLEAN = {
    "json": (JSON, 3),
    "text": (TEXT, 3),
    "static": (STATIC, 1),
    "static json": (as_json(POINTS[:1], "Static"), 1),
}
SAVED = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n"),
    "comments": lambda text: '# {"a\n// b\n' + text.replace("\n", ' # 守備 "[\n'),
    "tabs": lambda text: text.replace(" ", "\t") if text[0] != "{" else text.expandtabs(),
    "no last newline": lambda text: text.rstrip() + " " * (text == STATIC),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "a comment in another code page": lambda text: "# 守備\n".encode("shift-jis") + text.encode(),
}
X, Y = map(str, POINTS[1, 3])


@pytest.fixture
def read(tmp_path):
    def written(content):
        path = tmp_path / "shape.conf"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_formation(path)

    return written


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("form", CLEAN)
def test_a_file_reads_the_same_however_it_was_saved(read, form, saved):
    text, count = CLEAN[form]
    samples = read(SAVED[saved](text))
    assert np.array_equal(samples.balls, POINTS[:count, 0])
    assert np.array_equal(samples.players, POINTS[:count, 1:])


DAMAGED = {
    "line 1: the file is empty": " \n",
    "line 12: the last number may be cut off": STATIC[:-2],
    "line 1: .*got 'Formation DelaunayTriangulation 3'": TEXT.replace("tion 2", "tion 3"),
    "line 33: .*got 'nan'": TEXT.replace(X, "nan"),
    "line 33: .*got '1,5'": TEXT.replace(X, "1,5"),
    "line 33: .*got '600'": TEXT.replace(X, "600"),
    "line 33: expected '3 <x> <y>'": TEXT.replace(f"3 {X}", f"2 {X}"),
    "line 55: expected '----- 3 -----'": TEXT.replace("Samples 2 3", "Samples 2 4"),
    "line 42: expected 'End Samples'": TEXT.replace("Samples 2 3", "Samples 2 2"),
    "line 15: expected from 1 to 2000": TEXT.replace("Samples 2 3", "Samples 2 2001"),
    "line 42: the ball is where the sample at line 16": as_text(POINTS[[0, 1, 0]]),
    "line 57: expected nothing more": TEXT + TEXT,
    "line 13: expected nothing more": STATIC + "12 Role 0 0",
    "line 11: the file is cut off": STATIC[: STATIC.index("11 Role")],
    r"data\[1\].3.x: .*got nan": JSON.replace(X, "NaN"),
    r"data\[1\].3.y: .*got True": JSON.replace(Y, "true"),
    r"data\[0\]: '2' is given twice": JSON.replace('"3"', '"2"'),
    r"data\[0\]: '3' is missing": JSON.replace('"3"', '"three"'),
    r"data\[0\]: a team has no player 12": JSON.replace('"index"', '"12"'),
    r"data\[1\]: the ball is where": as_json(POINTS[[1, 1]]),
    "data: expected a list of one": as_json(method="Static"),
    "method: .*got 'BPN'": as_json(method="BPN"),
    r"line \d+, column \d+: the JSON is cut off": JSON[:-40],
    "line 2: .*deeper than 16": '{"data":\n' + "[" * 100_000,
    "larger than 4 MB": " " * (files.MAX_BYTES + 1),
}


@pytest.mark.parametrize("message", DAMAGED)
def test_damage_is_named_with_its_file_and_place(read, message):
    with pytest.raises(ValueError, match=rf"shape\.conf.* {message}"):
        read(DAMAGED[message])


@pytest.mark.parametrize("text", [JSON, TEXT, STATIC], ids=["json", "text", "static"])
def test_a_cut_file_is_never_taken_for_a_shorter_one(read, text):
    last = len(text.rstrip().removesuffix("\nEnd"))
    for end in [*range(0, last, 11), *range(last - 30, last)]:
        with pytest.raises(ValueError, match=r"shape\.conf, line \d"):
            read(text[:end])


@pytest.mark.parametrize("form", CLEAN)
def test_any_mangling_gives_a_sound_formation_or_a_clear_error(read, form):
    refused = []
    for content in mangled(CLEAN[form][0].encode(), 300):
        try:
            balls, players = read(content)
        except ValueError as error:
            assert re.search(r"shape\.conf, (line \d|data|method|top level)", str(error))
            refused.append(True)
        else:
            assert players.shape == (len(balls), 11, 2)
            assert max(np.abs(balls).max(), np.abs(players).max()) <= files.REACH
            refused.append(False)
    assert 0.5 < np.mean(refused) < 1.0


def test_a_folder_is_named(tmp_path):
    with pytest.raises(OSError, match=tmp_path.name):
        read_formation(tmp_path)
