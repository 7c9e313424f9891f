"""`vision="limited"` on a task that shows all it is given, so that any leak would show."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

from soccer_envs.runner import Runner
from soccer_envs.runner.options import build_task
from soccer_envs.sim.geometry import distance
from soccer_envs.tasks.definition import Game
from spy_task import HIDDEN, LOOK, SCRIPT, SPY, STARE


def spy(games=1, seed=0, **options):
    runner = Runner(SPY, games, **{"vision": "limited", **options})
    return runner, runner.reset(seed)


def play(runner, action=STARE, steps=1):
    return [runner.step(np.full((runner.num_envs, 1), action)) for _ in range(steps)][-1]


def test_what_is_unseen_changes_no_observation_command_or_look_ahead():
    runner, _ = spy(2, seed=[5, 5])
    truth = runner.games["world"][1]
    truth["ball"]["x"] -= 7.0
    hidden = truth["players"][HIDDEN]
    hidden["y"], hidden["body"], hidden["stamina"] = 9.0, 33.0, 100.0
    truth["referee"]["toucher"] = -1
    for _ in range(6):
        step, ahead = play(runner), runner.look_ahead()
        commands = runner.games["commands"][:, [0, SCRIPT]]
        for both in (step.observations, step.masks, commands, *ahead):
            np.testing.assert_array_equal(both[0], both[1])
        assert runner.games["beliefs"][0, 0].tobytes() == runner.games["beliefs"][1, 0].tobytes()

    step = play(runner, LOOK, 12)  # The same difference shows once the player looks.
    assert step.observations[0, 0, 0] - step.observations[1, 0, 0] == pytest.approx(7.0, abs=2.0)


def test_the_judge_and_the_game_hold_the_truth():
    runner, _ = spy()
    runner.games["world"]["ball"]["x"] -= 7.0
    step, game = play(runner), runner.games[0]
    assert step.rewards[0, 0] == pytest.approx(-7.0)
    assert game.gap == distance(game.world.players[0], game.world.ball)
    assert step.observations[0, 0, 0] == pytest.approx(game.world.ball.x + 7.0)


def test_beliefs_hold_nothing_that_a_player_cannot_know():
    runner, _ = spy()
    play(runner, LOOK, 5)
    truth, believed = runner.games[0].world, runner.games[0].beliefs[0].world
    assert believed.noise.state != truth.noise.state
    assert (truth.players[HIDDEN].type, believed.players[HIDDEN].type) == (3, 0)
    assert truth.players[HIDDEN].stamina < believed.players[HIDDEN].stamina == 8000.0
    assert truth.players[0].stamina == believed.players[0].stamina < 8000.0


def test_a_seed_gives_the_starts_and_the_noise_of_full_state():
    (limited, _), (full, _) = spy(4), spy(4, vision="full")
    for _ in range(2):
        for field in ("ball", "noise"):
            assert (limited.games["world"][field] == full.games["world"][field]).all()
        for runner in (limited, full):
            play(runner, steps=3)
            runner.reset()
    assert full.games.dtype == Runner(SPY).games.dtype and "beliefs" not in full.games.dtype.names


def test_only_a_command_without_a_head_of_its_own_looks_around():
    runner, _ = spy()
    necks = []
    for action in [STARE] * 3 + [LOOK] * 3:
        play(runner, action)
        necks.append(abs(runner.games[0].world.players[0].neck))
    assert max(necks[:3]) == 0.0 and max(necks[3:]) > 45.0


def test_snapshots_and_pickles_replay_exactly():
    runner, _ = spy(3)
    play(runner, LOOK, 4)
    snapshot, twin = runner.snapshot(), pickle.loads(pickle.dumps(runner))
    expected = play(runner, LOOK, 9).observations
    runner.restore(snapshot)
    for each in (runner, twin):
        np.testing.assert_array_equal(play(each, LOOK, 9).observations, expected)


@pytest.mark.parametrize("vision", ["partial", True, None, ["limited"]])
def test_an_unknown_vision_is_refused(vision):
    with pytest.raises(ValueError, match="Unknown vision"):
        build_task(SPY, {"vision": vision})


def test_a_task_whose_fields_clash_is_refused():
    class Clash(Game):
        truth: float

    with pytest.raises(ValueError, match="truth"):
        build_task(replace(SPY, game=Clash), {"vision": "limited"})
