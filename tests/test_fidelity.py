"""The simulator matches the sample of recordings, and the check notices when it does not."""

import gzip
import json
from dataclasses import replace

import numpy as np
import pytest

import fidelity
from fidelity_checks.exact import check_exact
from fidelity_checks.noise import check_noise
from fidelity_checks.recording import read_recording

ALL = fidelity.SAMPLE.parents[2] / "shared" / "rcssserver" / "recordings"


def sample(name):
    return read_recording(fidelity.SAMPLE / f"{name}.jsonl.gz")


def tagged(recording, *tags):
    return replace(recording, rows=[row for row in recording.rows if row["tag"] in tags])


def names(pattern):
    return sorted(path.name.split(".")[0] for path in fidelity.SAMPLE.glob(pattern))


@pytest.fixture
def short_search(monkeypatch):
    """For rows that are plainly wrong. A test that uses it first shows that the true ones pass."""
    monkeypatch.setattr("fidelity_checks.exact.MOST_FAULTS", 1)
    monkeypatch.setattr("fidelity_checks.exact.ROUNDS", ((32, False), (512, True)))
    monkeypatch.setattr("fidelity_checks.exact.MORE_ROUNDS", [])


@pytest.mark.parametrize("name", names("exact_*") + names("noise_*"))
def test_the_sample_matches(name):
    rows, verdict = fidelity.check_file(fidelity.SAMPLE / f"{name}.jsonl.gz")
    assert rows >= 100
    assert verdict.faults == []


@pytest.mark.skipif(not ALL.is_dir(), reason="only the sample of the recordings is at hand")
def test_the_recordings_beyond_the_sample_match():
    others = [path for path in ALL.iterdir() if not (fidelity.SAMPLE / path.name).exists()]
    assert fidelity.main(tuple(others)) == 0


@pytest.mark.parametrize(
    ("name", "tag", "rule"),
    [
        ("exact_free_ball", "roll", {"ball_decay": 0.9405}),
        ("exact_turn", "turn", {"inertia_moment": 5.01}),
        ("exact_dash", "grid", {"back_dash_rate": 0.69}),
        ("exact_dash", "random", {"dash_angle_step": 0}),
        ("exact_kick", "kick", {"kickable_margin": 0.702}),
        ("exact_tackle", "tackle", {"tackle_cycles": 9}),
        ("exact_tackle", "tackle", {"tackle_exponent": 2}),  # Only the count can tell.
        ("exact_stamina", "sprint", {"recover_dec": 0.0021}),
        ("exact_collide_ball", "run_into_ball", {"player_size": 0.302}),
        ("exact_collide_post", "ball", {"goal_width": 14.03}),
        ("exact_referee_out", "kicked", {"ckick_margin": 0.9}),
        ("exact_referee_rules", "offside", {"use_offside": False}),
        ("exact_referee_rules", "back_pass", {"back_passes": False}),
        ("exact_referee_rules", "kick_in_touched_twice", {"free_kick_faults": False}),
        ("exact_referee_rules", "ball_stuck", {"drop_ball_time": 99}),
        ("exact_referee_rules", "catch", {"goalie_max_moves": 3}),
        ("exact_referee_halves", "match", {"half_time": 5}),
    ],
)
def test_a_wrong_rule_fails(short_search, name, tag, rule):
    recording = tagged(sample(name), tag)
    recording = replace(recording, rows=recording.rows[: 100 if tag == "roll" else 500])
    assert check_exact(recording).faults == []
    recording.header["server_params"].update(rule)
    assert check_exact(recording).faults


def test_wrong_words_fail(short_search):
    recording = tagged(sample("exact_referee_rules"), "catch_reach")
    next(row for row in recording.rows if row["referee"])["referee"].reverse()
    assert "words" in check_exact(recording).faults[0]


def test_a_ball_through_a_post_fails_unless_it_runs_along_an_axis(short_search):
    recording = tagged(sample("exact_collide_post"), "ball")
    for row in recording.rows:
        ball = row["before"]["ball"]
        row["after"]["ball"] = {
            "x": ball["x"] + ball["vx"], "y": ball["y"] + ball["vy"],
            "vx": 0.94 * ball["vx"], "vy": 0.94 * ball["vy"],
        }  # fmt: skip
    assert check_exact(recording).faults


NOISES = {
    "radius": lambda u, v: u * np.exp(2j * np.pi * v),
    "area": lambda u, v: np.sqrt(u) * np.exp(2j * np.pi * v),
    "axis": lambda u, v: complex(2 * u - 1, 2 * v - 1),
    "none": lambda u, v: 0j,
}


@pytest.mark.parametrize("shape", NOISES)
def test_only_noise_that_is_uniform_in_radius_passes(shape):
    recording, rng = sample("noise_ball"), np.random.default_rng(1)
    for row in recording.rows:
        ball = row["before"]["ball"]
        velocity = complex(ball["vx"], ball["vy"])
        velocity += 0.05 * abs(velocity) * NOISES[shape](*rng.random(2))
        row["after"]["ball"].update(x=ball["x"] + velocity.real, y=ball["y"] + velocity.imag)
    assert bool(check_noise(recording).faults) == (shape != "radius")


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("noise_turn", {"player_rand": 0.13}),
        ("noise_kick", {"kick_rand": 0.05}),
        ("noise_tackle", {"tackle_exponent": 5}),
    ],
)
def test_a_wrong_amount_of_noise_fails(name, rule):
    recording = sample(name)
    recording.header["server_params"].update(rule)
    assert check_noise(recording).faults


def test_the_command_passes_over_other_files(tmp_path, capsys):
    for name in ("exact_command_rules", "wire_session", "wire_see"):
        (tmp_path / f"{name}.jsonl.gz").symlink_to(fidelity.SAMPLE / f"{name}.jsonl.gz")
    (tmp_path / "README.md").write_text("Recordings")
    assert fidelity.main((tmp_path,)) == 0
    assert "All 2 recordings match" in capsys.readouterr().out
    assert fidelity.main((tmp_path / "README.md", tmp_path / "wire_session.jsonl.gz")) == 1
    assert "No exact_*" in capsys.readouterr().out
    assert fidelity.main((tmp_path / "exact_command_rules.jsonl.gz", tmp_path / "absent")) == 1
    assert "no such file" in capsys.readouterr().out


def _without_a_field(lines):
    row = json.loads(lines[-1])
    del row["after"]["ball"]
    return gzip.compress(b"\n".join([*lines[:-1], json.dumps(row).encode()]))


@pytest.mark.parametrize(
    "damage",
    [
        lambda lines: gzip.compress(b"\n".join(lines))[:-900],
        lambda lines: gzip.compress(b"\n".join(lines[:-1])),
        lambda lines: gzip.compress(b"\n".join(lines)[:-9]),
        lambda lines: b"\n".join(lines),
        lambda lines: b"",
        _without_a_field,
    ],
)
def test_a_damaged_recording_fails(tmp_path, capsys, damage):
    lines = gzip.decompress(sample("exact_command_rules").path.read_bytes()).splitlines()
    (tmp_path / "exact_command_rules.jsonl.gz").write_bytes(damage(lines))
    assert fidelity.main((tmp_path,)) == 1
    assert "cannot be read" in capsys.readouterr().out
