import multiprocessing
import pickle
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from driving import assert_same, play
from fetch_task import FETCH
from soccer_envs import Runner
from soccer_envs.runner import Autoreset, loop
from soccer_envs.runner.compiler import callee
from soccer_envs.runner.snapshots import restore_games, snapshot_of
from soccer_envs.runner.threads import SharedKernel
from soccer_envs.tasks.definition import teams

pytestmark = pytest.mark.usefixtures("eager_threads")

THREADED = 1001  # Games enough to keep a second thread busy.


def started(num_envs=4, seed=0, task="race", **options):
    runner = Runner(task, num_envs, autoreset=Autoreset.SAME_STEP, **options)
    runner.reset(seed)
    return runner


def test_a_seed_gives_one_episode_whatever_the_batch_or_threads():
    batch = play(started(THREADED, threads=1), 30)
    assert_same(batch, play(started(THREADED, threads=3), 30))
    assert_same([each[-1:] for each in batch], play(started(1, seed=THREADED - 1), 30))
    assert len(np.unique(batch[0][:, -1], axis=0)) == THREADED


def test_unseeded_runners_differ_and_a_list_seeds_only_where_it_says():
    first, second = Runner("race", 2), Runner("race", 2)
    one, other = first.reset([5, None]).observations, second.reset([5, None]).observations
    assert (one[0] == other[0]).all() and (one[1] != other[1]).any()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"left": True}, "left must be a whole number"),
        ({"left": [1, 2]}, "left shapes the task"),
        ({"left": 1, "agents": 1}, "agents must name seats"),
    ],
)
def test_an_option_of_the_wrong_type_is_named_even_after_an_equal_one(options, message):
    Runner("match", 2, left=1)
    with pytest.raises(TypeError, match=message):
        Runner("match", 2, **options)


def test_threads_cover_every_row_once():
    for rows, threads in np.random.default_rng(0).integers(1, [300, 20], (100, 2)).tolist():
        visits = np.zeros(rows)
        SharedKernel(lambda out, a, b: np.add.at(out, range(a, b), 1), rows, threads)(visits)
        assert (visits == 1).all()


def test_threads_join_in_only_when_calls_prove_slow(monkeypatch):
    monkeypatch.undo()
    clock, spans = [0.0], []
    monkeypatch.setattr("soccer_envs.runner.threads.perf_counter", lambda: clock[0])

    def kernel(row_seconds, start, stop):
        clock[0] += row_seconds * (stop - start)
        spans.append((start, stop))

    shared, was_split = SharedKernel(kernel, 10, 2), []
    for row_seconds in (1e-6, 1e-3, 1e-3, 1e-6, 1e-6):
        spans.clear()
        shared(row_seconds)
        was_split.append(len(spans) > 1)
    assert was_split == [False, False, True, True, False]


def test_sharing_that_gains_nothing_becomes_rare(monkeypatch):
    monkeypatch.undo()
    clock, whole_calls = [0.0], []
    monkeypatch.setattr("soccer_envs.runner.threads.perf_counter", lambda: clock[0])
    never_started = SimpleNamespace(submit=lambda work: Future())
    monkeypatch.setattr("soccer_envs.runner.threads._pool", lambda process: never_started)

    def kernel(start, stop):
        clock[0] += stop - start
        whole_calls.append(stop - start == 10)

    shared = SharedKernel(kernel, 10, 2)
    for _ in range(300):
        shared()
    assert clock[0] == 3000 and 270 < sum(whole_calls) < 295


def test_an_interrupt_leaves_no_row_unstepped():
    done = []

    def kernel(start, stop):
        done.extend(range(start, stop))
        if start == 0:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        SharedKernel(kernel, THREADED, 2)()
    assert sorted(done) == list(range(THREADED))


def test_no_thread_is_still_stepping_once_an_error_is_raised():
    joined_in, running = threading.Event(), []

    def kernel(start, stop):
        if threading.current_thread() is caller:
            assert joined_in.wait(60)
            raise IndexError
        running.append(start)
        joined_in.set()
        time.sleep(0.02)
        running.remove(start)

    caller = threading.current_thread()
    with pytest.raises(IndexError):
        SharedKernel(kernel, THREADED, 2)()
    assert not running


def test_several_python_threads_may_each_drive_a_runner():
    expected = play(started(THREADED, threads=1), 5)
    with ThreadPoolExecutor(3) as pool:
        for got in pool.map(lambda _: play(started(THREADED, threads=2), 5), range(3)):
            assert_same(got, expected)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="Needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_can_use_threads_after_its_parent_has():
    runner = started(THREADED, threads=2)
    play(runner, 2)
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()
    child = context.Process(target=lambda: theirs.send(play(runner, 2)), daemon=True)
    child.start()
    assert ours.poll(60)
    assert_same(ours.recv(), play(runner, 2))
    child.join()


def awkward_forms(actions):
    """The same values in arrays that a kernel could not take as they are."""
    unaligned = np.frombuffer(b"\0" + actions.tobytes(), actions.dtype, offset=1)
    yield unaligned.reshape(actions.shape)  # Read-only too.
    yield np.asfortranarray(actions)
    yield actions.repeat(2, axis=0)[::2]
    yield actions.astype(actions.dtype.newbyteorder())
    yield actions.astype(np.uint8 if actions.dtype.kind == "i" else np.float16)
    yield actions.tolist()
    yield torch.tensor(actions.T.copy()).permute(*reversed(range(actions.ndim)))


@pytest.mark.parametrize("form", ["equal", "continuous"])
def test_any_layout_of_actions_gives_the_same_step(form):
    rng = np.random.default_rng(0)
    actions = rng.integers(3, size=(4, 2))
    if form == "continuous":
        actions = (rng.integers(-4, 5, (4, 2, 2)) / 4).astype(np.float32)
    expected = started(form=form).step(actions).observations
    for awkward in awkward_forms(actions):
        np.testing.assert_array_equal(started(form=form).step(awkward).observations, expected)


def test_looking_ahead_predicts_a_noise_free_step():
    runner = started(task="fetch", noise=False, start_distance=1.5, ball_speed=0.3, num_envs=50)
    ahead, snapshot = runner.look_ahead(), runner.snapshot()
    assert 0 < ahead.rewards.mean() < 1 and ahead.stamina_spent[:, 0].min() > 0
    for action in range(3):
        runner.restore(snapshot)
        out = runner.step(np.full((50, 1), action))
        reached = np.where(out.terminated[:, None, None], out.finals, out.observations)
        got = reached[:, 0], out.rewards[:, 0], out.outcomes
        assert_same(got, [each[:, action] for each in ahead[:3]])


def test_looking_ahead_neither_uses_nor_reads_the_random_streams():
    runner = started(agents="left_1")
    snapshot, ahead = runner.snapshot(), runner.look_ahead()
    assert runner.snapshot().tobytes() == snapshot.tobytes()
    runner.restore(snapshot, seed=99)
    assert runner.snapshot().tobytes() != snapshot.tobytes()
    assert_same(runner.look_ahead(), ahead)


def test_one_game_branches_into_a_batch():
    snapshot, batch = started(1, start_distance=9.0).snapshot(), started(3)
    batch.restore(snapshot, seed=[None, None, 1])
    observations = play(batch, 10)[0]
    assert (observations[0] == observations[1]).all() and (observations[0] != observations[2]).any()


def test_a_snapshot_of_other_seats_or_another_task_is_refused_though_its_layout_fits():
    snapshot = started(task="fetch").snapshot()
    for changes in ({"seats": teams(0, 1)}, {"name": "other"}, {"version": 1}):
        with pytest.raises(ValueError, match="not a snapshot of task"):
            Runner(replace(FETCH, **changes), 4).restore(snapshot)


def test_a_belief_about_who_keeps_goal_is_sealed():
    runner = Runner("race", vision="limited")
    task, games = runner.task, runner.games
    callee(loop.begin, task)(games[0], runner.setups[0])  # In plain Python, to compile nothing.
    games["truth"] = games["world"]
    snapshot = snapshot_of(task, games)
    restore_games(task, games, snapshot, None)
    snapshot["beliefs"]["world"]["players"]["goalie"][0, 1, 0] = True
    with pytest.raises(ValueError, match="memory have changed"):
        restore_games(task, games, snapshot, None)


def test_an_edited_position_is_restored_as_it_is_even_if_players_overlap():
    runner = started()
    snapshot = runner.snapshot()
    snapshot["world"]["players"]["x"], snapshot["world"]["players"]["y"] = 70.0, 0.0
    assert (runner.restore(snapshot[::-1]).observations[..., 0] == 70.0).all()


def test_a_shape_that_leaves_out_an_agent_is_refused():
    with pytest.raises(ValueError, match="shape must cover"):
        started().step(np.zeros(4, int), (4,))


def test_a_damaged_pickle_is_refused():
    saved = pickle.dumps(started(start_distance=7.0))
    with pytest.raises(ValueError, match="damaged"):
        pickle.loads(saved.replace(np.float64(7.0).tobytes(), bytes(8)))


def test_a_pickle_of_another_version_is_refused(monkeypatch):
    saved = pickle.dumps(started())
    monkeypatch.setattr("soccer_envs.runner.pickling.PICKLE_VERSION", 0)
    with pytest.raises(ValueError, match="another version"):
        pickle.loads(saved)


def test_options_may_differ_from_game_to_game():
    runner = Runner("fetch", 3, start_distance=[1.0, 2.0, 3.0])
    np.testing.assert_allclose(runner.reset().observations[:, 0, 0], [1, 2, 3], rtol=1e-6)


def test_scripts_can_play_every_seat():
    runner = started(20, agents=())
    outcomes = [runner.step(np.empty((20, 0), int)).outcomes for _ in range(15)]
    assert np.count_nonzero(outcomes) >= 20


def test_work_too_large_for_the_machine_is_refused():
    with pytest.raises(MemoryError, match="1,000,000,000,000 games would need"):
        Runner("fetch", 10**12)
    with pytest.raises(MemoryError, match="Looking ahead"):
        started().look_ahead(np.broadcast_to(0, (4, 10**12)))
