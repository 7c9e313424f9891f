"""Refuses work that cannot fit, before the system has to swap or kill the process."""

import psutil

# Asking the system takes as long as a small step, and less than this always fits.
SURELY_FITS = 2**26


def require_memory(size: int, what: str) -> None:
    if size > SURELY_FITS and size > (available := psutil.virtual_memory().available):
        raise MemoryError(
            f"{what} would need {size / 1e9:,.1f} GB, but {available / 1e9:,.1f} GB is available"
        )
