import numba
import pytest

from soccer_envs.sim.geometry import distance
from soccer_envs.sim.jit import OPTIONS, jit
from soccer_envs.sim.params import make_params
from soccer_envs.sim.physics.collisions import collide
from soccer_envs.sim.records import new_records
from soccer_envs.sim.world import World


@jit
def _collide_both(worlds, params):
    collide(worlds[0], params)  # Two calls of a long function, so that it is not inlined.
    collide(worlds[1], params)


def test_a_plain_numba_function_does_not_link_to_the_private_code_of_a_kernel():
    for options in (OPTIONS, {}):
        worlds = new_records(World, 2, seats=2)
        worlds["players"]["active"], worlds["ball"]["x"] = True, 9.0
        numba.njit(**options)(lambda w, p: _collide_both(w, p))(worlds, make_params())
        assert distance(*worlds[1].players) == pytest.approx(0.6)


def test_compiled_functions_can_print(capsys):
    @jit
    def report(x):
        print("x is", x)

    numba.njit(**OPTIONS)(lambda x: report(x))(2.0)
    assert capsys.readouterr().out == "x is 2.0\n"
