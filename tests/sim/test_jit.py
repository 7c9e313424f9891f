import numba
import pytest

from soccer_envs.sim.jit import OPTIONS, inline, jit


@jit
def _wander(x, unused, steps):
    """Too long to be inlined twice, and with an argument that the optimiser can drop."""
    for step in range(steps):
        x = (x**1.5 + step) ** 0.3 + (x + 1.0) ** 0.7 + (x + 2.0) ** 0.2 + (x + 3.0) ** 0.1
        x = (x**1.4 + step) ** 0.3 + (x + 4.0) ** 0.6 + (x + 5.0) ** 0.2 + (x + 6.0) ** 0.1
        x = (x**1.3 + step) ** 0.3 + (x + 7.0) ** 0.5 + (x + 8.0) ** 0.2 + (x + 9.0) ** 0.1
    return x


@inline
def _wander_twice(x, steps):
    return _wander(x, 1.0, steps) + _wander(2.0 * x, 2.0, steps + 1)


def test_a_kernel_and_a_plain_numba_function_can_share_callees():
    for options in (OPTIONS, {}, OPTIONS):
        compiled = numba.njit(**options)(lambda x, steps: _wander_twice(x, steps))
        assert compiled(2.0, 3) == pytest.approx(_wander_twice(2.0, 3))


def test_compiled_functions_can_print(capsys):
    @jit
    def report(x):
        print("x is", x)

    numba.njit(**OPTIONS)(lambda x: report(x))(2.0)
    assert capsys.readouterr().out == "x is 2.0\n"
