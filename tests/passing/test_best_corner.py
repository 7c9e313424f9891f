"""Worked positions, in plain Python, and the observations that any task gets from them."""

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Discrete
from gymnasium.utils.env_checker import check_env

import soccer_envs
from driving import id_of
from soccer_envs import view
from soccer_envs.sim.params import make_params
from soccer_envs.sim.records import new_records
from soccer_envs.sim.world import LEFT, RIGHT, World
from soccer_envs.tasks import best_corner as grid
from soccer_envs.tasks.best_corner import Corner
from soccer_envs.view.overlays import CHOSEN
from soccer_envs.view.replay import Replay, State, new_frames

MIDDLE = (0.0, 3.5)  # The centre of rank 7, file 5.


def world_of(me, mates=(), rivals=(), side=LEFT):
    world = new_records(World, 1, seats=1 + len(mates) + len(rivals))[0]
    world.players["x"], world.players["y"] = np.transpose([me, *mates, *rivals])
    world.players["side"] = [side] * (1 + len(mates)) + [-side] * len(rivals)
    world.players["active"], world.players["confidence"] = True, 1.0
    return world


def scores(world):
    return {Corner(at).name: it for at, it in enumerate(grid.corner_scores(world, 0)) if it}


def test_150_squares_cover_the_pitch():
    spots = [(x, y) for x in np.arange(-60, 60, 3.3) for y in np.arange(-40, 40, 3.3)]
    squares = {grid.square_of(LEFT, world_of(spot).players[0]) for spot in spots}
    assert squares == {(rank, file) for rank in range(15) for file in range(10)}
    assert grid.centre_of(LEFT, 0, 0) == (-49.0, -31.5) == grid.centre_of(RIGHT, 14, 9)


def test_the_24_neighbours_fall_into_eight_corners():
    def name(north, east):
        found = scores(world_of(MIDDLE, [(7.0 * north, 3.5 + 7.0 * east)]))
        return next(iter(found), ".") if north or east else "me"

    rows = [" ".join(name(north, east) for east in range(-3, 4)) for north in range(3, -4, -1)]
    assert rows == [
        ". . . . . . .",
        ". NW NW N NE NE .",
        ". NW NW N NE NE .",
        ". W W me E E .",
        ". SW SW S SE SE .",
        ". SW SW S SE SE .",
        ". . . . . . .",
    ]


@pytest.mark.parametrize("corner", Corner)
@pytest.mark.parametrize("offset", [-22.0, 0.0, 22.0])
def test_sectors_decide_inside_the_own_square(corner, offset):
    angle = np.radians(45.0 * corner + offset)
    world = world_of(MIDDLE, [(2.0 * np.cos(angle), 3.5 + 2.0 * np.sin(angle))])
    assert scores(world) == {corner.name: pytest.approx(0.5)}


def test_a_worked_position():
    mates, rivals = [(8.0, 9.5), (-5.0, 3.5), (30.0, 3.5)], [(4.0, 3.5), (-10.0, 3.5), (0.0, 3.4)]
    world = world_of(MIDDLE, mates, rivals)
    assert scores(world) == pytest.approx({"N": -1 / 4, "NE": 1 / 10, "S": 1 / 5 - 1 / 10, "W": -2})
    world.players[2].x = -4.0
    assert grid.best_corner(world, 0) == Corner.S
    world.players[2].active = False
    assert grid.best_corner(world, 0) == Corner.NE
    world.players[1].confidence = 0.5
    assert scores(world)["NE"] == pytest.approx(1 / 20)


def test_ties_go_to_the_most_forward():
    rivals, order = [], []
    for _ in Corner:
        world = world_of(MIDDLE, rivals=rivals)
        order.append(Corner(grid.best_corner(world, 0)).name)
        rivals.append(grid.neighbour(world.players[0], Corner[order[-1]]))
    assert order == ["N", "NE", "NW", "E", "W", "SE", "SW", "S"]


def test_the_two_sides_see_alike_even_on_the_lines():
    rng = np.random.default_rng(0)
    for trial in range(100):
        spots = rng.uniform(-40, 40, 2) + rng.uniform(-20, 20, (12, 2))
        spots = np.round(spots / 3.5) * 3.5 if trial % 2 else spots
        left = world_of(spots[0], spots[1:6], spots[6:])
        right = world_of(-spots[0], -spots[1:6], -spots[6:], RIGHT)
        assert scores(left) == scores(right)
        targets = [grid.neighbour(each.players[0], trial % 8) for each in (left, right)]
        assert targets[0] == (-targets[1][0], -targets[1][1])


def test_any_task_shows_its_state_in_every_interface():
    options = {"observation": "state", "agents": "all"}
    zoo = soccer_envs.parallel_env("race", **options)
    seed = next(seed for seed in range(100) if any(zoo.reset(seed=seed)[0].values()))
    seen, _ = zoo.reset(seed=seed)
    world = zoo.runner.games[0].world
    expected = [grid.best_corner(world, seat) for seat in zoo.runner.agent_seats]
    assert list(seen.values()) == expected
    seen, *_ = zoo.step(dict.fromkeys(zoo.agents, 0))
    assert all(zoo.observation_space(agent) == Discrete(8) for agent in seen)
    assert all(state in Discrete(8) for state in seen.values())

    check_env(gymnasium.make(id_of("race"), observation="state"), skip_render_check=True)
    batch = gymnasium.make_vec(
        id_of("race"), 2, autoreset_mode="SameStep", max_episode_steps=1, **options
    )
    assert batch.reset(seed=seed)[0][0].tolist() == expected
    states, *_, info = batch.step(np.zeros(batch.action_space.shape, int))
    assert states in batch.observation_space
    assert info["final_obs"][0].tolist() == list(seen.values())

    rows = soccer_envs.sb3_vec_env("race", observation="state", max_episode_steps=1)
    assert rows.observation_space == Discrete(8)
    rows.reset()
    states, _, _, infos = rows.step(np.zeros(rows.num_envs, int))
    assert states.shape == (rows.num_envs,) and infos[0]["terminal_observation"] in Discrete(8)


def test_any_task_shows_its_scores():
    runner = soccer_envs.Runner("race", 8, observation="scores")
    seen = runner.reset(0).observations[:, 0] * [each.scale for each in runner.task.features]
    expected = [grid.corner_scores(game.world, runner.agent_seats[0]) for game in runner.games]
    np.testing.assert_allclose(seen, expected, rtol=1e-6)
    assert seen.any()
    with pytest.raises(ValueError, match="Did you mean 'state'"):
        soccer_envs.Runner("race", observation="states")


def test_the_overlay_fills_the_chosen_square():
    frames = new_frames(1)
    players = frames["players"][0]
    players["x"][:2], players["y"][:2], players["state"][:2] = (0, -12), (3.5, 16), State.PRESENT
    pixels = view.picture(Replay(frames, make_params()), 0, overlays=[view.best_corner()])
    rows, columns = (pixels == CHOSEN).all(axis=-1).nonzero()
    south_east = view.Canvas(pixels, view.WHOLE_PITCH).pixel((-7.0, 10.5))
    assert (columns.mean(), rows.mean()) == pytest.approx(south_east, abs=2.0)
