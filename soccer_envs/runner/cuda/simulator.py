"""Keeps a batch on the GPU, and steps it with torch tensors in and out."""

from functools import cache
from typing import Any

import numba
import numpy as np
import torch
from numpy.typing import NDArray

from soccer_envs.runner.actions import checked_actions
from soccer_envs.runner.cuda import device as gpu
from soccer_envs.runner.cuda.launching import compiled, configured
from soccer_envs.runner.simulator import Driver
from soccer_envs.runner.snapshots import as_bytes
from soccer_envs.tasks.definition import Continuous, Task


class Mirror:
    """Records on the host and on the GPU. They are copied only when the other side needs them."""

    def __init__(self, records: NDArray[Any], device: torch.device) -> None:
        self._records, self._host = records, torch.from_numpy(as_bytes(records))
        self._bytes, self._host_is_newer = torch.empty_like(self._host, device=device), True
        self._view = self._as_records(self._bytes)

    def on_host(self) -> NDArray[Any]:
        if not self._host_is_newer:
            self._host.copy_(self._bytes)
        self._host_is_newer = True  # The caller may write to them.
        return self._records

    def on_device(self) -> Any:
        if self._host_is_newer:
            self._bytes.copy_(self._host)
        self._host_is_newer = False
        return self._view

    def spare(self) -> Any:
        """As many records again, on the GPU alone."""
        return self._as_records(torch.empty_like(self._bytes))

    def _as_records(self, memory: torch.Tensor) -> Any:
        with gpu.using(memory.device):
            return gpu.view(memory.view(-1)).view(self._records.dtype)

    def low_bytes(self, field: str) -> torch.Tensor:
        """Each record's value of a whole-number field that stays below 256."""
        self.on_device()
        fields: Any = self._records.dtype.fields
        return self._bytes[:, fields[field][1]]


@cache
def _torch_dtype(dtype: Any) -> torch.dtype:
    return torch.from_numpy(np.empty(0, dtype)).dtype


class CudaSimulator(Driver):
    def __init__(self, task: Task, games: NDArray[Any], setups: NDArray[Any], device: str) -> None:
        super().__init__(task)
        self.device, self._count = gpu.open_device(device), len(games)
        self._games, self._setups = Mirror(games, self.device), Mirror(setups, self.device)
        self._launchers: dict[tuple[Any, int], Any] = {}
        self._limits: dict[bytes, torch.Tensor] = {}

    @property
    def games(self) -> NDArray[Any]:  # type: ignore[override]
        return self._games.on_host()

    @property
    def setups(self) -> NDArray[Any]:  # type: ignore[override]
        return self._setups.on_host()

    def empty(self, shape: Any, dtype: Any) -> torch.Tensor:
        return torch.empty(shape, dtype=_torch_dtype(dtype), device=self.device)

    def zeros(self, shape: Any, dtype: Any) -> torch.Tensor:
        return self.empty(shape, dtype).zero_()

    def spare_games(self) -> Any:
        return self._games.spare()

    def to_host(self, values: Any) -> Any:
        return values.numpy(force=True) if isinstance(values, torch.Tensor) else values

    def ended_games(self) -> list[int]:
        return self._games.low_bytes("outcome").nonzero()[:, 0].tolist()

    def checked_actions(self, actions: Any, shape: tuple[int, ...], space: Any, rows: int) -> Any:
        """Sound tensors stay on the GPU: the host reads only the one flag that says they are."""
        if isinstance(actions, torch.Tensor):
            given = actions.detach().to(self.device)
            if isinstance(space, Continuous):
                fits = given.shape == (*shape, space.size) and given.is_floating_point()
                if fits and given.isfinite().all():
                    return given.clip(-1, 1).float().reshape(rows, -1, space.size).contiguous()
            elif given.shape == shape and given.dtype in (torch.int64, torch.int32):
                whole = given.long().reshape(rows, -1).contiguous()
                if ((whole >= 0) & (whole < self._limit(space))).all():
                    return whole
        return checked_actions(self.to_host(actions), shape, space, rows)

    def run(self, template: Any, *arguments: Any) -> None:
        with gpu.using(self.device):
            views = self._games.on_device(), self._setups.on_device(), *map(self._shown, arguments)
            key = template, gpu.stream_of(self.device)
            if key not in self._launchers:
                signature = numba.typeof(views), numba.int64
                kernel = compiled(template, self.task, signature, self.device)
                self._launchers[key] = configured(kernel, self._count, key[1])
            self._launchers[key](views, self._count)

    def _limit(self, space: NDArray[np.uint64]) -> torch.Tensor:
        counts = np.atleast_2d(space)[0].astype(np.int64)
        if (key := counts.tobytes()) not in self._limits:
            self._limits[key] = torch.tensor(counts, device=self.device)
        return self._limits[key]

    def _shown(self, argument: Any) -> Any:
        """An argument as a kernel takes it. NumPy arrays are only ever read, from a copy."""
        if isinstance(argument, tuple):
            return type(argument)(*map(self._shown, argument))
        if isinstance(argument, np.ndarray) and argument.dtype.fields is None:
            argument = torch.tensor(argument, device=self.device)
        return gpu.view(argument) if isinstance(argument, torch.Tensor) else argument
