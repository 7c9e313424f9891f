"""Refuses work that cannot fit, before the system has to swap or kill the process."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import psutil

# Asking the system takes as long as a small step, and less than this always fits.
SURELY_FITS = 2**26

MEMBERSHIPS = Path("/proc/self/cgroup")
CGROUPS = Path("/sys/fs/cgroup")
# By controller, which cgroup v2 leaves empty: the files of the limit and of the memory in use, and
# the statistics of the file cache.
_ACCOUNTS = {
    "": ("memory.max", "memory.current", ("active_file", "inactive_file")),
    "memory": (
        "memory.limit_in_bytes",
        "memory.usage_in_bytes",
        ("total_active_file", "total_inactive_file"),
    ),
}


def require_memory(size: int, what: str) -> None:
    if size > SURELY_FITS and size > (available := available_memory()):
        raise MemoryError(
            f"{what} would need {size / 1e9:,.1f} GB, but {available / 1e9:,.1f} GB is available"
        )


def available_memory() -> int:
    """In bytes. psutil alone would give a container all the memory of its host."""
    return min([int(psutil.virtual_memory().available), *_room_under_limits()])


def _room_under_limits() -> Iterator[int]:
    """What is left in the process's control group, and in each that contains it."""
    for line in _text(MEMBERSHIPS).splitlines():
        _, controller, name = line.split(":", 2)
        if controller not in _ACCOUNTS:
            continue
        (limit_file, usage_file, caches), own = _ACCOUNTS[controller], PurePosixPath(name[1:])
        for folder in (CGROUPS / controller / group for group in (own, *own.parents)):
            limit, usage = _text(folder / limit_file), _text(folder / usage_file)
            if limit.isdigit() and usage.isdigit():
                counts = map(str.split, _text(folder / "memory.stat").splitlines())
                cached = sum(int(count) for key, count in counts if key in caches)  # It gives way.
                yield max(0, int(limit) - int(usage) + cached)


def _text(path: Path) -> str:
    try:
        return path.read_text().strip()
    except OSError:  # Not Linux, or a group that this container cannot see.
        return ""
