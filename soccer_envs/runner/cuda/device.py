"""All that touches the GPU itself. Tests put Numba's CUDA simulator behind these functions."""

from contextlib import AbstractContextManager
from typing import Any

import torch
from numba import cuda

from soccer_envs.extras import import_extra


def open_device(name: str) -> torch.device:
    if not torch.cuda.is_available():
        cause = "finds no GPU" if torch.version.cuda else "was built without CUDA"
        raise RuntimeError(f'device="{name}" needs an NVIDIA GPU, but torch {cause}')
    import_extra("numba_cuda", "cuda")
    index = torch.device(name).index
    if index is not None and index >= (count := torch.cuda.device_count()):
        raise ValueError(f'device="{name}" does not exist: there are {count} GPUs')
    return torch.device("cuda", torch.cuda.current_device() if index is None else index)


def using(device: torch.device) -> AbstractContextManager[None]:
    context: AbstractContextManager[None] = cuda.gpus[device.index]
    return context


def stream_of(device: torch.device) -> int:
    """The handle of torch's current stream, on which kernels queue behind torch's own work."""
    return int(torch.cuda.current_stream(device).cuda_stream)


def view(tensor: torch.Tensor) -> Any:
    """The tensor's own memory, as kernels take it."""
    return cuda.as_cuda_array(tensor, sync=False)
