import numba
import numpy as np
from scipy.spatial.distance import pdist

from soccer_envs.sim.jit import OPTIONS, jit
from soccer_envs.sim.params import make_params
from soccer_envs.sim.physics.collisions import anything_overlaps
from soccer_envs.sim.records import new_records
from soccer_envs.sim.world import World


def test_the_quick_test_finds_every_overlap_whatever_the_number_of_seats():
    compiled = numba.njit(**OPTIONS)(lambda world, params: anything_overlaps(world, params))
    params, rng = make_params(), np.random.default_rng(0)
    for seats in (3, 11, 22):
        worlds = new_records(World, 200, seats=seats)
        places = rng.uniform(0.0, seats, (200, seats, 2))
        worlds["players"]["x"], worlds["players"]["y"] = places[..., 0], places[..., 1]
        worlds["ball"]["x"] = -9.0
        expected = [pdist(each).min() < 2.0 * params.player_size for each in places]
        assert 20 < sum(expected) < 180
        assert [compiled(world, params) for world in worlds] == expected
        assert [anything_overlaps(world, params) for world in worlds[:9]] == expected[:9]


def test_a_kernel_links_parts_and_plain_numba_functions_that_call_each_other():
    @jit
    def inner(x):
        return max(x, 2.0)

    plain = numba.njit(lambda x: inner(x) + 1.0)

    @jit
    def outer(x):
        def twice(y):
            return 2.0 * y

        return twice(plain(x)) + inner(x)

    assert numba.njit(**OPTIONS)(lambda x: min(outer(x), plain(9.0 * x)))(1.0) == 8.0
