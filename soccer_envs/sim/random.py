"""Random streams that live inside a game, so its course depends on nothing around it."""

import math

from soccer_envs.sim.jit import inline, jit
from soccer_envs.sim.records import Bits, Record

WORD = 2**64 - 1


class Stream(Record):
    state: Bits


@jit
def bits(stream: Stream) -> int:
    """The next 64 bits of a SplitMix64 generator."""
    z = (int(stream.state) + 0x9E3779B97F4A7C15) & WORD
    stream.state = z
    z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & WORD
    z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & WORD
    return z ^ (z >> 31)


@jit
def fork(child: Stream, parent: Stream) -> None:
    """Start `child` on a sequence of its own."""
    child.state = bits(parent)


@jit
def uniform(stream: Stream, low: float, high: float) -> float:
    return low + (high - low) * (float(bits(stream) >> 11) * 2.0**-53)


@jit
def chance(stream: Stream, probability: float) -> bool:
    return uniform(stream, 0.0, 1.0) < probability


@jit
def below(stream: Stream, count: int) -> int:
    """A whole number from 0 to `count` - 1."""
    return int(uniform(stream, 0.0, float(count)))


@jit
def random_angle(stream: Stream) -> float:
    return uniform(stream, -180.0, 180.0)


@inline
def disc(stream: Stream, radius: float) -> tuple[float, float]:
    """The server's noise vector: uniform in radius and in angle, not over the disc's area."""
    if radius <= 0.0:
        return 0.0, 0.0
    # Every moving thing draws one each cycle, so this is cheaper than `polar`: a signed radius and
    # half a turn cover the disc, and half of that angle is small enough for series good to 1e-6.
    draw = bits(stream)
    reach = radius * 2.0**-31 * (float(draw >> 32) - (2.0**31 - 0.5))
    half = math.pi * 2.0**-33 * (float(draw & 0xFFFFFFFF) - (2.0**31 - 0.5))
    h2 = half * half
    h4 = h2 * h2
    sine = half * ((1.0 - h2 * (1 / 6)) + h4 * (1 / 120 - h2 * (1 / 5040)))
    cosine = (1.0 - h2 * 0.5) + h4 * (1 / 24 - h2 * (1 / 720) + h4 * (1 / 40320))
    return reach * (1.0 - 2.0 * sine * sine), reach * (2.0 * sine * cosine)
