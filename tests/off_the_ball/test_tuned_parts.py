"""What marking and positioning share: starts, the swarm and joining a team."""

import pickle

import gymnasium
import numba
import numpy as np
import pytest

import soccer_envs
import soccer_policies
from scenes import PlainGame
from soccer_envs import Runner
from soccer_envs.sim.jit import OPTIONS
from soccer_envs.sim.records import fields_of
from soccer_envs.sim.referee import offside_line
from soccer_envs.sim.world import LEFT, RIGHT, can_kick, put
from soccer_envs.skills.team import Team
from soccer_envs.skills.team.duties import Duty
from soccer_envs.skills.team.state import Job
from soccer_envs.tasks.marking import marking
from soccer_envs.tasks.marking.markers import Method
from soccer_envs.tasks.match import match
from soccer_envs.tasks.positioning import positioning
from soccer_policies.experiments.runs import RunError
from soccer_policies.marking.policy import MatchingMarker
from soccer_policies.marking.study import STUDY as MARKING
from soccer_policies.positioning.study import STUDY as POSITIONING
from soccer_policies.swarm.script import TuningArguments, run_study
from soccer_policies.swarm.search import Swarm, fitness

TASKS = {"marking": (marking, RIGHT, MARKING), "positioning": (positioning, LEFT, POSITIONING)}
each_task = pytest.mark.parametrize("name", TASKS)


@each_task
@pytest.mark.parametrize("size", [4, 7, 11])
def test_at_the_start_one_attacker_has_the_ball_and_all_are_onside(name, size):
    factory, attackers, _ = TASKS[name]
    task = factory(size)
    for seed in range(8):
        play = PlainGame(task, seed)
        world = play.world
        assert [it.side for it in world.players if can_kick(it, world.ball, play.params)] == [
            attackers
        ]
        forward = [attackers * it.x for it in world.players if it.side == attackers]
        assert max(forward) <= attackers * offside_line(world, attackers)


def targets(play):
    for seat in range(len(play.world.players)):
        play.command(seat)
    minds = play.game.minds
    return np.column_stack([minds["x"], minds["y"]]) * (minds["job"] != Job.NONE)[:, None]


@pytest.mark.parametrize(("name", "size"), [("marking", 7), ("positioning", 11)])
def test_a_joined_part_plays_as_in_its_task_on_either_side(name, size):
    policy, differences = soccer_policies.load(name), 0
    team, task = policy.joined(Team()), TASKS[name][0](size)
    method = int(fields_of(task.game)["method"].parse(policy.METHOD))
    matches = {key: match(size, size, **{key: team}) for key in ("left_team", "right_team")}
    matches[None] = match(size, size)
    for seed in range(2):
        scenario = PlainGame(task, seed, method=method, **policy.numbers)
        found = {}
        for key, side in (("left_team", LEFT), ("right_team", RIGHT), (None, LEFT)):
            play = PlainGame(matches[key])
            play.world.mode, play.world.mode_side = scenario.world.mode, 0
            put(play.world.ball, side * scenario.world.ball.x, side * scenario.world.ball.y)
            seats = np.roll(np.arange(2 * size), 0 if side == LEFT else size)
            for seat, source in zip(seats, scenario.world.players, strict=True):
                put(play.world.players[seat], side * source.x, side * source.y)
                play.world.players[seat].body = source.body + (0.0 if side == LEFT else 180.0)
            play.survey()
            found[key] = side * targets(play)[seats]
        expected = targets(scenario)
        assert found["left_team"] == pytest.approx(expected)
        assert found["right_team"] == pytest.approx(expected)
        differences += not np.allclose(found[None], expected)
    assert differences == 2


def test_joined_parts_compile_to_what_they_are_in_python():
    team = soccer_policies.load("marking").joined(
        soccer_policies.load("positioning").joined(Team())
    )
    mark, support, revise = team.marking, team.positioning, team.duty

    def ask(game, params, seat):
        duty = revise(game, params, seat, Duty.TAKE_POSITION)
        return (*mark(game, params, seat, -5.0, 3.0), *support(game, params, seat, -5.0, 3.0), duty)

    play, compiled = PlainGame(match(left_team=team)), numba.njit(**OPTIONS)(ask)
    for seat in range(1, 11):
        expected = ask(play.game, play.params, seat)
        assert compiled(play.game, play.params, seat) == pytest.approx(expected)


@pytest.mark.parametrize("size", [1, 2])
def test_both_parts_play_with_nobody_to_spare(size):
    team = soccer_policies.load("marking").joined(
        soccer_policies.load("positioning").joined(Team())
    )
    play = PlainGame(match(size, 3, left_team=team, right_team=team))
    for _ in range(60):
        play.cycle()
    assert play.game.tally.kicks > 0 and np.isfinite(play.game.minds["x"]).all()


@pytest.mark.parametrize(("alert", "reacts"), [(3.0, True), (150.0, False)])
def test_an_alert_marker_thinks_again_as_soon_as_a_pass_is_played(alert, reacts):
    play = PlainGame(marking(), method=Method.NONE, mark_alert=alert)
    before = targets(play)[1:5]
    play.game.alert_x[:], play.game.alert_y[:] = play.game.survey.focus_x, play.game.survey.focus_y
    play.game.survey.focus_y += 10.0
    assert (targets(play)[1:5] != before).any() == reacts


@each_task
def test_it_acts_through_every_interface(name):
    policy = pickle.loads(pickle.dumps(soccer_policies.load(name)))
    runner = Runner(name, 3, **policy.task_options)
    expected = policy.act(runner, runner.reset(0).observations)
    env = gymnasium.make(f"Soccer/{name.title()}-v0", **policy.task_options)
    assert policy.act(env, env.reset(seed=0)[0]) == expected[0, -1]
    env = soccer_envs.parallel_env(name, **policy.task_options)
    assert list(policy.act(env, env.reset(seed=1)[0]).values()) == expected[1].tolist()
    with pytest.raises(ValueError, match="features; got shape"):
        policy.act(env, np.zeros(5))
    assert policy.joined(Team()) is soccer_policies.load(name).opponent_options["right_team"]


def test_bad_numbers_and_sizes_are_refused():
    with pytest.raises(ValueError, match="mark_coefficients must be between 0 and 1"):
        MatchingMarker(mark_coefficients=[-1.0] * 6)
    with pytest.raises(ValueError, match=r"mark_pulls must have shape \(3,\)"):
        MatchingMarker(mark_pulls=0.5)
    with pytest.raises(ValueError, match="Did you mean 'mark_cover'"):
        MatchingMarker(mark_covers=1.0)
    with pytest.raises(ValueError, match="size must be from 4 to 11"):
        Runner("positioning", size=3)
    with pytest.raises(RunError, match="--attacks must be a multiple of 32"):
        run_study(MARKING, TuningArguments(attacks=100))


def test_the_swarm_finds_a_peak():
    swarm, peak = Swarm(3, 16, seed=0), np.array([0.1, 0.9, 0.3])
    for _ in range(25):
        swarm.tell(-((swarm.ask() - peak) ** 2).sum(axis=1))
    assert swarm.answer() == pytest.approx(peak, abs=0.03)


def test_particles_play_the_same_episodes_as_each_would_alone():
    swarm = {"mark_ball_side": np.array([1.0, 6.0, 1.0])}
    scores = fitness("marking", {"method": "matching"}, swarm, 64, seed=5)
    alone = Runner("marking", 32, agents=(), method="matching", mark_ball_side=6.0).play(2, 5)
    assert scores[0] == scores[2] != scores[1] == alone.returns[..., 0].mean()
