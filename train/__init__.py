"""One short script an experiment. Installed, they run as `soccer-train NAME`."""

from pathlib import Path

import soccer_envs

# An editable install can only copy this folder, as it renames it. Prefer the clone's own.
_CLONE = Path(soccer_envs.__file__).parents[1]
if (_CLONE / "policies" / "soccer_policies").is_dir():
    __path__ = [str(_CLONE / "train")]
