import math

import numpy as np
import pytest
from scipy.stats import kstest

from soccer_envs.sim.geometry import heading, quantize, shorten, unit, wrap
from soccer_envs.sim.random import Stream, below, bits, disc
from soccer_envs.sim.records import new_records

RNG = np.random.default_rng(0)
ANGLES = [*RNG.uniform(-1000, 1000, 2000), *np.arange(-720.0, 721.0, 22.5)]


def test_unit_agrees_with_math():
    for angle in ANGLES:
        expected = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        assert unit(angle) == pytest.approx(expected, abs=1e-10)


def test_heading_agrees_with_math():
    vectors = RNG.normal(size=(2000, 2)) * 10.0 ** RNG.uniform(-6, 3, (2000, 2))
    for x, y in [*vectors, *((x, y) for x in (-1.0, 0.0, 1.0) for y in (-1.0, 0.0, 1.0))]:
        assert heading(x, y) == pytest.approx(math.degrees(math.atan2(y, x)), abs=1e-8)


def test_wrap_keeps_the_direction():
    for angle in ANGLES:
        assert abs(wrap(angle)) <= 180.0
        assert math.remainder(wrap(angle) - angle, 360.0) == pytest.approx(0.0, abs=1e-9)


def test_quantize_rounds_halves_to_even_and_shorten_only_shortens():
    assert [quantize(value, 45.0) for value in (22.5, 67.5, -30.0)] == [0.0, 90.0, -45.0]
    assert quantize(1.234, 0.0) == 1.234
    assert shorten(3.0, 4.0, 6.0) == (3.0, 4.0)
    assert shorten(3.0, 4.0, 1.0) == pytest.approx((0.6, 0.8))


def test_bits_are_splitmix64():
    stream = new_records(Stream, 1)[0]
    assert [bits(stream), bits(stream)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]
    assert {below(stream, 3) for _ in range(100)} == {0, 1, 2}


def test_disc_is_uniform_in_radius_and_in_angle():
    stream = new_records(Stream, 1)[0]
    x, y = np.array([disc(stream, 2.0) for _ in range(20_000)]).T
    assert kstest(np.hypot(x, y), "uniform", (0.0, 2.0)).pvalue > 0.01
    assert kstest(np.arctan2(y, x), "uniform", (-np.pi, 2 * np.pi)).pvalue > 0.01
