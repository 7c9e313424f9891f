"""Ctrl-C while a kernel compiles."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def keeping_interrupts() -> Iterator[None]:
    """Raise a KeyboardInterrupt that was swallowed meanwhile.

    One that arrives while LLVM works is raised in its next call back into Python, where it is
    dropped. Numba then carries on, or fails for want of what that call should have kept.
    """
    if threading.current_thread() is not threading.main_thread():  # Signals go to no other.
        yield
        return
    usual, swallowed = sys.unraisablehook, []

    def note(report: Any) -> None:
        if report.exc_type is KeyboardInterrupt:
            swallowed.append(report.exc_type)
        else:
            usual(report)

    sys.unraisablehook = note
    try:
        yield
    finally:
        sys.unraisablehook = usual
        if swallowed:
            raise KeyboardInterrupt from None
