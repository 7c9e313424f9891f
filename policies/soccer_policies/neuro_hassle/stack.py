"""Whole records on the stack, where `sim.hints.scratch` gives only a row of numbers.

In the game they would weigh on every snapshot and rollout, though nothing in them outlasts a call.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

from soccer_envs.sim.records import dtype_of

ALIGNMENT = 32  # That of a vector register.


def stack_record(record: type, **lengths: int) -> Callable[[], Any]:
    """A function that gives its caller a record of zeros, which lasts until the caller returns."""
    blank = np.zeros(1, dtype_of(record, **lengths))

    def new() -> Any:
        return blank.copy()[0]

    _register(blank, new)
    vars(new)["register"] = partial(_register, blank)  # For a copy in a worker process.
    return new


def _register(blank: NDArray[Any], new: Callable[[], Any]) -> None:
    kind = numba.from_dtype(blank.dtype)

    def reserve(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        with builder.goto_entry_block():
            space = builder.alloca(context.get_data_type(kind))
        space.align = ALIGNMENT
        cgutils.memset(builder, space, cgutils.intp_t(blank.nbytes), 0)
        return space

    type_callable(new)(lambda context: lambda: kind)
    lower_builtin(new)(reserve)
