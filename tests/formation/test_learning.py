import pickle
import subprocess
import sys

import artlib
import numba
import numpy as np
import pytest

import soccer_policies
from scripts import shorten, train
from soccer_envs import Runner
from soccer_envs.sim.params import make_params
from soccer_envs.sim.records import new_records
from soccer_envs.sim.world import LEFT, RIGHT
from soccer_envs.skills.team import Play, Team
from soccer_envs.skills.team.formation import formation as scripted
from soccer_envs.tasks.match.skill_actions import Skill
from soccer_envs.view import State
from soccer_policies.formation import comparison, examples, search
from soccer_policies.formation.files import Samples
from soccer_policies.formation.learners import Artmap, Delaunay
from soccer_policies.formation.learners.fuzzy_artmap import coded
from soccer_policies.formation.policy import LearnedFormation
from view_samples import scene, server_log

PITCH = examples.PITCH


@pytest.fixture(scope="module")
def ours():
    return examples.from_our_formation(300, 0)


def lineup(size, record=Play):
    games = new_records(record, 1, seats=2 * size)
    players, squads = games["world"]["players"][0], games["survey"]["squads"][0]
    players["side"], players["goalie"][[0, size]] = np.repeat([LEFT, RIGHT], size), True
    squads["first"], squads["stop"], squads["goalies"] = (0, size), (size, 2 * size), 1
    return games


def test_the_fast_modules_are_artlibs_artmap(ours):
    inputs, homes = ours[:80].of(6, True)
    whole = artlib.ARTMAP(artlib.FuzzyART(0.9, 1e-3, 1.0), artlib.FuzzyART(0.95, 1e-3, 1.0))
    whole.fit(coded(inputs), coded(homes))
    whole.module_b.d_min_, whole.module_b.d_max_ = np.full(2, -60.0), np.full(2, 60.0)
    unseen = ours[80:].of(6, True)[0]
    predicted = Artmap(48.0, 12.0).learn(inputs, homes).predict(unseen)
    assert np.allclose(predicted, whole.predict_regression(coded(unseen)))


@pytest.mark.parametrize(("form", "box"), [("ball", 0.3), ("ball", 12.0), ("ball+own", 8.0)])
def test_the_compiled_part_predicts_what_the_library_does_on_either_side(ours, form, box):
    settings = {"input_box": 240.0, "home_box": box, "own_weight": 0.3}
    part = comparison.learn_formation(ours, form, settings).joined(Team()).formation
    home_of = numba.njit(lambda game, params, seat, x, y: part(game, params, seat, x, y))
    game, params, own = lineup(11)[0], make_params(), comparison.FORMS[form]
    inputs = np.random.default_rng(0).uniform(-1.2, 1.2, (200, 4)) * np.tile(PITCH, 2)
    for player in range(10):
        library = Artmap(**settings).learn(*ours.of(player, own))
        expected = library.predict(inputs if own else inputs[:, :2])
        for side, seat in ((LEFT, 1 + player), (RIGHT, 12 + player)):
            me, found = game.world.players[seat], []
            for x, y, me.x, me.y in side * inputs:
                found.append(home_of(game, params, seat, x, y))
            assert np.allclose(side * np.array(found), expected, atol=1e-4)


def test_goalies_and_smaller_sides_keep_the_teams_own_formation():
    part, params = soccer_policies.load("formation").joined(Team()).formation, make_params()
    for size, seats in ((4, range(8)), (11, (0, 11))):
        for seat in seats:
            arguments = lineup(size)[0], params, seat, 10.0, -5.0
            assert part(*arguments) == scripted(*arguments)


def test_the_shipped_formation_beats_the_plain_team_from_the_right():
    options = soccer_policies.load("formation").opponent_options
    outcomes = Runner("match", 60, agents=(), threads=1, **options).play(1, 10**9)
    assert outcomes.returns[0, :, -1].mean() > 0.3


def test_it_loads_pickles_and_predicts_without_artlib():
    code = (
        "import sys, soccer_policies; it = soccer_policies.load('formation'); "
        "it.homes((0, 0)); it.opponent_options; assert not {'artlib', 'sklearn'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
    shipped = soccer_policies.load("formation")
    assert shipped.joined(Team()) == shipped.joined(Team())
    assert np.array_equal(pickle.loads(pickle.dumps(shipped)).homes((3, 4)), shipped.homes((3, 4)))


def test_agents_support_with_the_ball_and_mark_without_it():
    shipped = soccer_policies.load("formation")
    runner = Runner("match", 5, **shipped.task_options)
    runner.games["survey"]["owner"] = RIGHT, LEFT, LEFT, RIGHT, LEFT  # Agents cannot see the truth.
    names = [feature.name for feature in runner.task.features]
    seen = np.zeros((5, 1, len(names)))
    seen[:, 0, names.index("own_cycles")] = 0.1, 0.3, 0.2, 0.3, 0.1
    seen[:, 0, names.index("rival_cycles")] = 0.2
    seen[3:, 0, names.index("restart")] = 1, -1
    wanted = [Skill.SUPPORT, Skill.MARK, Skill.MARK, Skill.SUPPORT, Skill.MARK]
    assert shipped.act(runner, seen)[:, 0].tolist() == wanted


@pytest.mark.parametrize("name", ["boxes", "homes", "players"])
def test_unsound_tensors_are_refused(name):
    tensors = soccer_policies.load("formation").tensors
    for broken in (tensors[name][1:], tensors[name] * np.nan):
        with pytest.raises(ValueError, match="formation"):
            LearnedFormation({**tensors, name: broken})


def test_delaunay_is_linear_inside_and_nearest_outside():
    corners = np.array([[0.0, 0.0], [10.0, 0.0], [0.0, 10.0]])
    learner = Delaunay(0.0).learn(corners[:2], 2 * corners[:2]).learn(corners[2:], 2 * corners[2:])
    assert np.allclose(learner.predict(np.array([[2.0, 3.0], [30.0, 1.0]])), [[4, 6], [20, 0]])


def test_the_network_forgets_and_artmap_does_not(ours):
    artmap, network = (comparison.measure(it, ours, "ball", 0) for it in ("artmap", "backprop"))
    assert network["error"] < artmap["error"] < 2.5
    assert abs(artmap["forgetting"]) < 0.2 < 2.0 < network["forgetting"]


@pytest.mark.parametrize(("gain", "expected"), [(0.0, (1, 0)), (1.0, (1, 2)), (-1.0, (0, 2))])
def test_settling_tells_rest_from_drift_and_from_swinging(gain, expected):
    class Echo:
        def predict(self, inputs):
            return gain * inputs[:, 2:]

    starts = np.array([[[1.0, 0.0], [-1.0, 0.0]]])
    assert comparison.settling(Echo(), np.zeros((1, 2)), starts) == pytest.approx(expected)


def test_a_files_players_get_our_roles_whatever_their_numbers(ours):
    goalie = np.broadcast_to([-50.0, 0.0], (len(ours), 1, 2))
    players = np.hstack([goalie, ours.homes])[:, np.random.default_rng(0).permutation(11)]
    found = examples.from_samples(Samples(ours.balls, players), 0)
    assert np.array_equal(found.homes, ours.homes[found.groups])
    lessons, tests = found.split(np.random.default_rng(0))
    assert len(lessons) == 4 * len(tests) and not {*lessons.balls[:, 0]} & {*tests.balls[:, 0]}
    static = examples.from_samples(Samples(np.zeros((1, 2)), players[:1]), 0)
    assert np.ptp(static.homes, axis=0).max() == 0 and np.ptp(static.balls[:, 0]) > 80


def test_watching_turns_the_right_side_round_and_skips_stoppages(ours):
    replay, drift = scene(900), np.linspace(0.0, 8.99, 900)
    team = replay.players[:, 11:]
    team["state"], team["x"][:, 0], replay.ball["x"] = State.PRESENT, 50.0, -drift
    homes = examples.our_homes(np.array([[4.5, 0.0]]))[0]
    team["x"][:, 1:], team["y"][:, 1:] = -homes[:, 0] - drift[:, None], -homes[:, 1]
    replay.mode[400:450] = "kick_in_l"
    found = examples.from_replay(replay, RIGHT, 5000, 0)
    assert len(found) == 900 - 50 - 2 * examples.HORIZON
    assert np.allclose(found.owns - found.balls[:, None], homes)
    assert np.allclose(found.homes - found.owns, [0.01 * examples.HORIZON, 0.0])
    with pytest.raises(ValueError, match="too little to watch"):
        examples.from_replay(replay, LEFT, 5000, 0)


def test_a_real_teams_backs_stand_behind_its_forwards():
    for side in (LEFT, RIGHT):
        depth = examples.from_replay(server_log("match"), side, 500, 0).homes[..., 0].mean(axis=0)
        assert depth[:4].max() + 10.0 < depth[7:].min()


def test_the_search_climbs_towards_what_wins(monkeypatch):
    def striker_up_wins(team, matches, seed, formation_shifts, threads):
        assert seed + matches <= 10**9
        up = formation_shifts.reshape(-1, *search.SHAPE)[:, 5, 2, search.UP]
        return {"scored": 1 * (up > 0), "conceded": 1 * (up < 0)}

    monkeypatch.setattr(search, "against_plain", striker_up_wins)
    shifts, _ = search.improve(np.zeros(search.SHAPE), 0, 0)
    moved = examples.our_homes(np.zeros((1, 2)), shifts) - examples.our_homes(np.zeros((1, 2)))
    assert moved[0, 9, 0] > 5.0 > 2.0 > np.abs(moved[0, :4]).max()


def test_the_search_is_the_same_in_a_clusters_pieces(monkeypatch):
    def leads(team, matches, seed, formation_shifts, threads):
        luck = np.arange(seed, seed + matches) % 3
        return {"scored": luck, "conceded": 1 * (formation_shifts[:, 0] < 0)}

    def in_reverse(function, jobs, address):
        return ((name, function(**jobs[name])) for name in reversed(jobs))

    monkeypatch.setattr(search, "against_plain", leads)
    monkeypatch.setattr("soccer_policies.experiments.jobs._on_ray", in_reverse)
    here, there = (search.improve(np.zeros(search.SHAPE), 0, 0, it) for it in (None, "cluster"))
    np.testing.assert_equal(here, there)


def test_the_script_learns_a_file_and_names_bad_input(tmp_path, monkeypatch):
    shorten(monkeypatch)
    file, out = tmp_path / "line.conf", tmp_path / "run"
    options = "--inputs", "ball+own", "--file", file, "--out", out
    file.write_text("Formation Static\n", "utf-8")
    with pytest.raises(SystemExit, match=r"line\.conf, line 1"):
        train("formation", *options)
    with pytest.raises(SystemExit, match="not both"):
        train("formation", *options, "--log", file)
    assert not out.exists()
    roles = "".join(f"{n} Role {-n} 2\n" for n in range(1, 12))
    file.write_text(f"Formation Static\n{roles}", "utf-8")
    train("formation", *options)
    homes = soccer_policies.load(out).homes((20.0, 5.0), np.zeros((10, 2)))
    assert np.allclose(sorted(homes.tolist()), [(x, 2) for x in range(-10, 0)])
    assert "--file line.conf" in soccer_policies.describe(out)["command"]
