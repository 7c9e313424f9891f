"""Keepaway against its published definition, on hand-built positions."""

import math

import gymnasium
import numpy as np
import pytest

import soccer_envs
from scenes import PlainGame, advance, set_ball
from soccer_envs import Runner, view
from soccer_envs.sim.commands import no_command
from soccer_envs.sim.geometry import speed
from soccer_envs.sim.world import put
from soccer_envs.tasks.definition import Outcome
from soccer_envs.tasks.keepaway import keepaway
from soccer_envs.tasks.keepaway.choices import hand_coded
from soccer_envs.tasks.keepaway.players import marking_spot, open_spot
from soccer_envs.view.painting import TASK_LINE, camera_for


def position(ball, keepers, takers, agents=0, **options):
    """`agents` has a bit for each seat that is one."""
    play = PlainGame(keepaway(len(keepers), len(takers)), agent_seats=agents, **options)
    for player, place in zip(play.world.players, [*keepers, *takers], strict=True):
        put(player, *place)
    verdict(play, ball)
    return play


def verdict(play, ball):
    set_ball(play.world, *ball)
    play.survey()
    return play.task.judge(play.game, play.params, np.zeros(len(play.world.players)))


@pytest.mark.parametrize(("keepers", "features"), [(3, 13), (4, 19), (5, 25)])
def test_starts_are_the_referees(keepers, features):
    task, by_the_ball = keepaway(keepers), set()
    assert (len(task.features), task.actions, len(task.seats)) == (
        features,
        keepers,
        2 * keepers - 1,
    )
    for seed in range(30):
        world = PlainGame(task, seed, length=30.0, width=24.0).world
        assert (world.ball.x, world.ball.y) == (-11.0, -8.0)
        places = np.array([(it.x, it.y) for it in world.players])
        cornered = ((abs(places) >= (12, 9)) & (abs(places) <= (15, 12))).all(axis=1)
        boxes = [tuple(it) for it in np.sign(places) * cornered[:, None]]
        assert sorted(boxes[:keepers]) == [(-1, -1), *[(0, 0)] * (keepers - 3), (1, -1), (1, 1)]
        assert set(boxes[keepers:]) == {(-1, 1)}
        assert (abs(places[~cornered]) <= 1).all()
        assert min(math.dist(a, b) for n, a in enumerate(places) for b in places[:n]) > 0.6
        by_the_ball.add(boxes.index((-1, -1)))
    assert len(by_the_ball) == keepers


def test_features_of_a_worked_example():
    play = position((3.5, 4), [(3, -8), (3, 4), (-5, 4)], [(-3, -4), (0, 1)])
    root = math.sqrt
    expected = [5, 8, 12, root(18), 10, root(41), root(73), 1, 5, root(34), root(52), 45]
    expected.append(math.degrees(math.atan(6 / 8)))
    for seat in range(3):
        assert list(play.features(seat).values()) == pytest.approx(expected)


def test_a_turnover_takes_four_cycles_and_keepers_alone_restart_the_count():
    play = position((0, 0), [(0, 0.7), (8, 8), (8, -8)], [(0, -1.2), (-8, 8)])
    keepers, both, taker, loose = (0, 0.2), (0, -0.2), (0, -1.8), (4, 0)
    for ball in (taker, both, both, keepers, taker, loose, both, loose, taker, taker):
        assert verdict(play, ball) == Outcome.RUNNING
    assert verdict(play, keepers) == Outcome.FAILURE


def test_the_ball_is_out_on_either_line():
    play = position((0, 0), [(0, 1), (5, 5), (5, -5)], [(-5, 0), (-5, 5)], length=30.0, width=20.0)
    assert verdict(play, (14.9, -9.9)) == Outcome.RUNNING
    assert verdict(play, (-15, 0)) == verdict(play, (0, 10)) == Outcome.ERRONEOUS


@pytest.mark.parametrize(
    ("takers", "action"),
    [
        ([(-5.1, 0), (-9, 0)], 0),  # Nobody presses.
        ([(0, 4), (-9, 0)], 1),  # 4 * 8.9 + 90 against 4 * 5 + 0.
        ([(4, 0), (9, -3)], 2),
        ([(3, 3), (4, 4)], 0),  # 4 * 5.7 + 45 and 4 * 6.4 + 45 are both under 90.
    ],
)
def test_the_hand_coded_choice(takers, action):
    assert hand_coded(position((0.5, 0), [(0, 0), (8, 0), (0, 9)], takers).game, 0) == action


@pytest.mark.parametrize(("action", "receiver"), [(1, 2), (2, 0)])
def test_the_captain_has_the_holder_pass_by_rank(action, receiver):
    places = [(7, 7), (-5, -5), (7, -7)]
    play = position((-4.5, -5), places, [(-9, 9), (-8, 9)], agents=0b001)
    play.world.players[1].body = 0.0  # A kick backwards is weaker.
    assert play.mask(0).tolist() == [1, 1, 1]
    play.cycle({0: action})
    speeds = []
    for _ in range(20):
        speeds.append(speed(play.world.ball) / play.params.ball_decay)
        if play.task.decides(play.game, play.params):
            break
        play.cycle({0: 0})  # Too late to take the pass back.
    assert play.game.holder == receiver
    # A ball loses 0.06 m a cycle for each metre that it rolls.
    assert max(speeds) == pytest.approx(
        1.7 + 0.06 * math.dist(places[1], places[receiver]), abs=0.2
    )


def test_a_keepers_own_agent_overrules_the_captain():
    play = position((-4.5, -5), [(7, 7), (-5, -5), (7, -7)], [(-9, 9), (-8, 9)], agents=0b111)
    assert [play.mask(seat).tolist() for seat in range(3)] == [[1, 0, 0], [1, 1, 1], [1, 0, 0]]
    for _ in range(5):
        _, rewards = play.cycle({0: 1, 1: 0, 2: 2})
        assert play.game.holder == 1
    assert rewards.tolist() == [1, 1, 1, -1, -1]


def test_a_keeper_gets_open_outside_the_takers_cones():
    keepers = [(-7, -7), (0, 0), (-7, 7)]
    assert open_spot(position((-7, -6.5), keepers, [(-9, 0), (-9, 1)]).game, 1) == (7, -7)
    covered = position((-7, -6.5), keepers, [(-5, -6.5), (-9, 1)])
    assert open_spot(covered.game, 1) == (7, 7)


def test_a_third_taker_marks_the_keeper_that_nobody_covers():
    play = position((0, 0), [(0.5, 0), (9, 0), (0, 9), (-9, 0)], [(2, 0), (0, 2), (6, -6)])
    assert marking_spot(play.game, 6) == pytest.approx((-5, 0))
    for _ in range(15):
        advance(play.world, *[no_command()] * 6, play.command(6))
    assert math.dist((-5, 0), (play.world.players[6].x, play.world.players[6].y)) < 2.0


def test_one_agent_plays_whichever_keeper_has_the_ball():
    env, holders = gymnasium.make("Soccer/Keepaway-v0"), set()
    game = env.unwrapped.runner.games[0]
    for seed in range(10):
        (_, info), total, over = env.reset(seed=seed), 0.0, False
        assert info["action_mask"].tolist() == [1, 0, 0]
        while not over:
            _, reward, over, _, info = env.step(1)
            total += reward
            assert over or info["action_mask"].all()
            holders.add(int(game.holder))
        assert total == game.cycle
    assert holders >= {0, 1, 2}


def test_agents_that_follow_the_script_play_the_scripts_episode():
    env = soccer_envs.parallel_env("keepaway")
    game = env.runner.games[0]
    for seed in range(5):
        env.reset(seed=seed)
        while env.agents:
            action = hand_coded(game, game.holder) if game.holder >= 0 else 0
            env.step(dict.fromkeys(env.agents, action))
        assert game.cycle == Runner("keepaway", agents=()).play(1, seed).cycles.item()


def test_the_scripts_rank_as_expected_and_nobody_tires():
    scripts = np.repeat(["always_hold", "random", "hand_coded"], 200)
    runner = Runner("keepaway", 600, agents=(), script=scripts, threads=1)
    held, at_random, by_hand = runner.play(1, 0).cycles.reshape(3, -1).mean(axis=1) / 10
    assert held < at_random < 7.0 < by_hand  # Untrained keepers held it 7.0 s in the benchmark.
    assert (runner.games["world"]["players"]["stamina"] == 8000.0).all()


@pytest.mark.parametrize(
    "options", [{"keepers": 1}, {"keepers": True}, {"takers": 7}, {"width": 5}, {"script": "hold"}]
)
def test_bad_options_are_named(options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        Runner("keepaway", **options)


def test_pictures_show_the_whole_region_from_a_still_camera():
    env = gymnasium.make("Soccer/Keepaway-v0", length=40, width=16, render_mode="rgb_array")
    replay = view.record(env, lambda _: 0, seed=0)
    assert camera_for(replay) == view.Camera(0.0, 0.0, 44.0)
    for pixels in (env.render(), view.picture(replay, 0), view.picture(replay[:5], -1)):
        rows, columns = np.nonzero(np.abs(pixels - np.array(TASK_LINE)).max(axis=2) < 20)
        metre = pixels.shape[1] / 44.0
        assert (np.ptp(columns) / metre, np.ptp(rows) / metre) == pytest.approx((40, 16), abs=0.2)
