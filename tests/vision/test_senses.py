"""The simulated senses against the real server's messages, and the reading of those messages."""

import gzip
import json
import re
from pathlib import Path

import numpy as np
import pytest

from fidelity_checks.recording import read_recording
from fidelity_checks.sight import check_sight
from soccer_envs.server.sight import read_body, read_sight
from soccer_envs.sim.commands import View
from soccer_envs.sim.records import check_records, new_records
from soccer_envs.sim.vision.senses import Detail, Senses
from soccer_envs.sim.world import LEFT, RIGHT

RECORDINGS = Path(__file__).parent.parent / "recordings"
WIRE_SEE = RECORDINGS / "wire_see.jsonl.gz"
NUMBER = r"(-?[\d.]+)"


def test_every_recorded_sight_is_explained():
    assert check_sight(WIRE_SEE) == []


def _edit(key, pattern, replacement, gaussian=False):
    def tamper(header, rows):
        for row in rows:
            if row["gaussian"] == gaussian:
                row[key] = re.sub(pattern, replacement, row[key])

    return tamper


def _shift(by):
    return lambda found: f"{found[1]}{float(found[2]) + by:g}"


def _hide_far_changes(found):
    return f"{found[1]} {found[2]} {found[3]})" if float(found[2]) > 22.0 else found[0]


def _coarser_flags(header, rows):
    header["server_params"]["quantize_step_l"] = 0.02


def _slower_sights(header, rows):
    for row in rows:
        row["truth"]["time"] *= 2
        row["sense_body"] = re.sub(r"\d+", str(row["truth"]["time"]), row["sense_body"], count=1)


FAULTS = {
    "ball distance": (_edit("see", rf"(\(\(b\) ){NUMBER}", _shift(0.1)), "ball"),
    "line direction": (_edit("see", rf"(\(\(l .\) \S+ ){NUMBER}", _shift(1)), "line"),
    "direction change": (_edit("see", rf"(\(\(b\) \S+ \S+ [^ )]+ ){NUMBER}", _shift(0.1)), "ball"),
    "missing close player": (_edit("see", r" \(\(P\) [^)]*\)", ""), "kind player"),
    "wrong number": (_edit("see", '"Right" 1', '"Right" 3'), "player"),
    "neck": (_edit("sense_body", rf"(head_angle ){NUMBER}", _shift(1)), "neck"),
    "too few details": (
        _edit("see", r"(\(\(f [^)]*\)) (\S+) ([^ )]+) [^)]*\)", _hide_far_changes),
        "full details",
    ),
    "gaussian bias": (
        _edit("see", r"(\(\(f [^)]*\) )([4-9]\d\.\d+)(?= [^ )]+\))", _shift(0.05), gaussian=True),
        "gaussian distances",
    ),
    "quantisation": (_coarser_flags, "landmark"),
    "timing": (_slower_sights, "sight comes after"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_check_finds_a_planted_fault(fault, tmp_path, monkeypatch):
    monkeypatch.setattr("fidelity_checks.sight.MOST_MISMATCHES", 2)
    recording = read_recording(WIRE_SEE)
    header, rows = recording.header | {"rows": 100}, recording.rows[:100]
    tamper, complaint = FAULTS[fault]
    tamper(header, rows)
    path = tmp_path / "wire_see.jsonl.gz"
    path.write_bytes(gzip.compress("\n".join(map(json.dumps, [header, *rows])).encode()))
    assert any(complaint in mismatch for mismatch in check_sight(path))


def test_every_message_of_a_session_is_read():
    senses, read = new_records(Senses, 1), 0
    for row in read_recording(RECORDINGS / "wire_session.jsonl.gz").rows:
        if row["data"].startswith("(sense_body "):
            read_body(row["data"], senses[0])
        elif row["data"].startswith("(see "):
            read_sight(row["data"], senses[0], "Left", LEFT)
            counts = [senses[0][f"{kind}_count"] for kind in ("landmark", "line", "player")]
            assert sum(counts) + np.sign(senses[0].ball.detail) == row["data"].count("((")
            read += 1
        check_records(Senses, senses)
    assert read > 10


def test_a_body_with_collisions_and_freezes():
    senses = new_records(Senses, 1)[0]
    senses.sees = True
    read_body(
        "(sense_body 7 (view_mode high wide) (stamina 7955 0.99 1.3e+05) (speed 0.04 -170) "
        "(head_angle -12) (kick 1) (arm (movable 0) (expires 3) (target 0 0) (count 0)) "
        "(focus (target none) (count 0)) (tackle (expires 9) (count 1)) (collision (ball) (post)) "
        "(foul (charged 4) (card yellow)) (focus_point 0 0))\0",
        senses,
    )
    assert (senses.time, senses.view_width, senses.capacity) == (7, View.WIDE, 130000)
    assert (senses.speed_direction, senses.neck, senses.tackle, senses.charged) == (-170, -12, 9, 4)
    assert (senses.hit_ball, senses.hit_player, senses.hit_post) == (True, False, True)
    assert not senses.sees


def test_every_form_of_player():
    senses = new_records(Senses, 1)[0]
    read_sight(
        '(see 3 ((p "Us" 1 goalie) 5 1 0.1 -0.2 30 40 -77 k) ((p "Usurpers") 44.7 2 15 t) '
        "((P) 1.2 170) ((G) 2 -100))\0",
        senses, "Us", RIGHT,
    )  # fmt: skip
    keeper, pointing, close = senses.players[:3]
    assert (keeper.side, keeper.unum, keeper.goalie, keeper.kicked) == (RIGHT, 1, True, True)
    assert (keeper.direction_change, keeper.body, keeper.head) == (-0.2, 30, 40)
    assert (pointing.side, pointing.detail, pointing.tackling) == (LEFT, Detail.PLAIN, True)
    assert (close.side, close.detail, senses.landmarks[0].detail) == (0, Detail.CLOSE, Detail.CLOSE)


@pytest.mark.parametrize(
    "things",
    ["((f x) 1 2)", "((b) 12)", "((b) far 2)", '((p "A" 2) 1 2)', '((p "A" 12) 1 2 0 0 0 0)',
     "((P) 1 2) " * 30, "((b) nan 2)"],
)  # fmt: skip
def test_a_bad_sight_is_refused_and_changes_nothing(things):
    senses = new_records(Senses, 1)
    with pytest.raises(ValueError, match="see message"):
        read_sight(f"(see 1 ((f c) 3 4) {things})", senses[0], "A", LEFT)
    assert senses.tobytes() == new_records(Senses, 1).tobytes()
