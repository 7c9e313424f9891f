from enum import IntEnum
from typing import Annotated

import numba
import numpy as np
import pytest

from soccer_envs.sim.jit import OPTIONS
from soccer_envs.sim.records import (
    SEATS,
    Array,
    Between,
    Record,
    Share,
    check_records,
    copy_record,
    dtype_of,
    fields_of,
    new_records,
)


class Foot(IntEnum):
    LEFT = 0
    RIGHT = 1


class Boot(Record):
    wear: Share
    studs: Annotated[int, Between(0, 16)] = 6


class Kit(Record):
    worn: int
    foot: Foot = Foot.RIGHT
    clean: bool = True
    boots: Annotated[Array[Boot], SEATS]


def test_defaults_are_filled_at_every_depth_and_come_first():
    kit = new_records(Kit, 2, seats=3)[1]
    assert (kit.worn, kit.foot, kit.clean) == (0, Foot.RIGHT, True)
    assert [boot.studs for boot in kit.boots] == [6, 6, 6]
    assert dtype_of(Kit, seats=3).names == ("foot", "clean", "worn", "boots")


@pytest.mark.parametrize(
    ("path", "value"),
    [(("boots", "wear"), np.nan), (("boots", "studs"), 17), (("foot",), 2)],
)
def test_a_broken_field_is_named(path, value):
    kits = target = new_records(Kit, 2, seats=3)
    check_records(Kit, kits)
    for name in path:
        target = target[name]
    target[-1] = value
    with pytest.raises(ValueError, match=path[-1]):
        check_records(Kit, kits)


def test_values_are_parsed_by_kind():
    fields = fields_of(Kit)
    assert fields["foot"].parse("left") == Foot.LEFT
    assert fields["clean"].parse(0) == 0
    with pytest.raises(ValueError, match="Did you mean 'left'"):
        fields["foot"].parse("lefty")
    with pytest.raises(ValueError, match="worn must be between"):
        fields["worn"].parse(2**40)
    for name, value in (("worn", 1.5), ("clean", 2), ("foot", 0), ("worn", "3")):
        with pytest.raises(TypeError, match=name):
            fields[name].parse(value)


def _copy(kits, offset):
    copy_record(kits[0], kits[1], offset)


@pytest.mark.parametrize("copy", [_copy, numba.njit(**OPTIONS)(_copy)])
def test_copying_from_an_offset_leaves_earlier_fields(copy):
    kits = new_records(Kit, 2, seats=3)
    kits[1].foot, kits[1].worn, kits[1].boots[2].wear = Foot.LEFT, 7, 0.5
    copy(kits, kits.dtype.fields["worn"][1])
    assert (kits[0].foot, kits[0].worn, kits[0].boots[2].wear) == (Foot.RIGHT, 7, 0.5)
