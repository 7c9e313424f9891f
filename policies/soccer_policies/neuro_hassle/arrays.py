"""Lets one piece of code serve NumPy's arrays on the CPU and torch's tensors on a GPU."""

from typing import Any

import numpy as np
import torch

Array = Any


def library_of(array: Array) -> Any:
    """Callers keep to the functions and keywords that the two have in common."""
    return torch if isinstance(array, torch.Tensor) else np


def beside(array: Array, values: Any) -> Array:
    """`values` in the library and on the device of `array`."""
    return library_of(array).asarray(values, device=array.device)
