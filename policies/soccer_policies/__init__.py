"""What learns or decides: the methods of the Delta3D 2005 and Nemesis 2010 papers."""

from soccer_policies.storage import describe, load

__all__ = ["describe", "load"]
