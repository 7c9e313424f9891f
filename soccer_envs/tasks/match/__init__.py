"""Match: a refereed game of football, from 1v1 to 11v11. docs/match.md is its page.

Actions: skills with masks, low-level commands, or a continuous box.
Reward: 1 for a goal scored and -1 for one conceded, to every seat of the side.
End: `win`, `loss` or `draw` when time is up.
Versions: v0, the first.
"""

from soccer_envs.tasks.match.task import action_names, match

__all__ = ["action_names", "match"]
