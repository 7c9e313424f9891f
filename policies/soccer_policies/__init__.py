"""What learns or decides: the methods of the Delta3D 2005 and Nemesis 2010 papers."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from soccer_policies.storage import describe, load

if TYPE_CHECKING:
    from soccer_policies.evaluation import evaluate

__all__ = ["describe", "evaluate", "load"]


def __getattr__(name: str) -> Any:
    if name == "evaluate":  # It loads the compiler.
        return resolve_name("soccer_policies.evaluation:evaluate")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
