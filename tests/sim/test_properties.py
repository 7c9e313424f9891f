"""What holds in every cycle of random play. benchmarks/properties.py checks the same for longer."""

from itertools import islice, product

import numpy as np
import pytest

from fidelity_checks.stepping import step
from property_checks import simulator
from property_checks.edges import mixes, one_at_a_time
from property_checks.observations import observation_faults, random_play, record_faults
from property_checks.simulator import Batch
from soccer_envs.catalogue import CATALOGUE
from soccer_envs.sim.params import make_params
from soccer_envs.sim.physics.cycle import play_cycle
from soccer_envs.sim.referee import Notice, play_refereed_cycle
from soccer_envs.sim.world import Mode

SEATS = 22  # As in the fidelity check, whose kernels these tests share.


def test_refereed_play_keeps_every_rule_and_meets_every_call():
    report = Batch(128, SEATS, refereed=True, mirrored=False, seed=0).play(700)
    assert report.faults == []
    assert report.calls[: Notice.RED_CARD].all()


def test_play_without_a_referee_keeps_every_rule():
    assert Batch(512, SEATS, refereed=False, mirrored=False, seed=0).play(100).faults == []


@pytest.mark.parametrize("refereed", [True, False])
def test_mirrored_play_gives_mirrored_results(refereed):
    report = Batch(48, SEATS, refereed, mirrored=True, seed=0).play(300)
    assert report.faults == []
    assert report.excused.total() < 0.002 * report.steps


def _spoil(*path, by):
    def spoil(worlds):
        records = worlds[path[0]] if len(path) > 1 else worlds
        records[path[-1]] += by

    return spoil


@pytest.mark.parametrize(
    ("fault", "spoil"),
    [
        ("ball_motion", _spoil("ball", "x", by=np.nan)),
        ("player_motion", _spoil("players", "vx", by=0.7)),
        ("angle", _spoil("players", "neck", by=1.0)),
        ("stamina", _spoil("players", "stamina", by=1.0)),
        ("effort", _spoil("players", "effort", by=0.001)),
        ("recovery", _spoil("players", "recovery", by=0.001)),
        ("capacity", _spoil("players", "capacity", by=-1e3)),
        ("restart_overdue", lambda worlds: worlds["referee"]["steps"].fill(0)),
        ("clock_stuck", lambda worlds: worlds["time"].fill(7)),
        ("unlike_its_mirror", _spoil("ball", "y", by=1e-6)),
    ],
)
def test_a_broken_simulator_is_noticed(monkeypatch, fault, spoil):
    def broken(worlds, *arguments):
        step(worlds, *arguments)
        spoil(worlds)

    monkeypatch.setattr(simulator, "step", broken)
    mirrored = fault == "unlike_its_mirror"
    batch = Batch(1 if mirrored else 8, SEATS, True, mirrored, seed=0)
    for _ in range(1 if mirrored else 120):
        batch.play_cycle()
    assert any(it.startswith(fault) for it in batch.report.faults)


def test_parameters_at_their_edges_break_no_rule():
    for index, rules in enumerate([*one_at_a_time(), *mixes(30, seed=0)]):
        batch = Batch(2, SEATS, index % 4 > 0, mirrored=False, seed=index, rules=rules)
        for _ in range(15):
            batch.play_cycle()
        assert batch.report.faults == [], rules


@pytest.mark.parametrize("name", CATALOGUE)
def test_raw_features_stay_finite_with_parameters_at_their_edges(name):
    for seed, rules in enumerate([{}, *mixes(8, seed=1)]):
        *_, (runner, out) = islice(random_play(name, 4, seed, params=rules, by_cycle=True), 60)
        assert record_faults(runner) == [], rules
        assert observation_faults(runner, out, interpreted=1) == [], rules


@pytest.mark.parametrize("name", ["hassle"])
def test_a_nan_that_clipping_would_hide_is_noticed(name):
    runner, out = next(random_play(name, 4, seed=0))
    runner.games["world"]["ball"]["vx"] = np.nan
    assert "ball_speed is not finite" in observation_faults(runner, out, interpreted=1)


def test_a_tasks_physics_in_python_agrees_with_the_fidelity_kernel():
    batch, scenes = Batch(16, SEATS, refereed=True, mirrored=False, seed=1), {}
    for _ in range(200):
        before = batch.worlds.copy()
        batch.play_cycle()
        for game in np.flatnonzero(before["players"]["active"].any(axis=1)):
            key = before["mode"][game], batch.worlds["mode"][game]
            scenes.setdefault(key, (before[[game]], batch.commands[game].copy()))
    assert len({mode for mode, _ in scenes}) > len(Mode) // 2

    params = make_params()
    for ((mode, _), (start, commands)), refereed in product(scenes.items(), (True, False)):
        if not refereed and mode != Mode.PLAY_ON:
            continue
        compiled, interpreted = (start.copy().view(batch.worlds.dtype) for _ in range(2))
        step(compiled, commands, params, refereed)
        (play_refereed_cycle if refereed else play_cycle)(interpreted[0], commands[0], params)
        for part in ("ball", "players", "referee"):
            for name in compiled[part].dtype.names:
                got, expected = interpreted[part][name], compiled[part][name]
                close = np.abs(got - expected) < 1e-9 if got.dtype.kind == "f" else got == expected
                assert np.all(close), (mode, part, name)
        assert interpreted["noise"] == compiled["noise"]
