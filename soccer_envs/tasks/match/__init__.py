"""Match: a refereed game of football, from 1v1 to 11v11. By default the left side's players are
the agents, and the scripted team plays the right side. Each side sees the pitch turned so that it
attacks +x, so one policy can play both.

Actions: by default 27 skills, such as `intercept`, `shoot` and `dribble_45`, and a direct and a
leading pass to each team-mate, with masks. Or 30 of the server's commands, or a box of 5 numbers;
`action_names` lists them. A masked action is safe. Agents are not asked while the ball is dead: the
script brings them to their restarts, within the same step.

Rewards: 1 to every seat of a side that scores, and -1 to every seat of the other. Shaping adds the
change in a potential: the ball's progress, less half its distance from the side's fastest player,
over 52.5 m.

Starts: both sides stand in their own halves, for the left side's kick-off.

Ends: `win`, `loss` or `draw`, for the agent's own side, at full time or after `duration` cycles.
Full time is 6,000 cycles, and there is no extra time.

Versions: v0, the first.
"""

from soccer_envs.tasks.match.task import action_names, match

__all__ = ["action_names", "match"]
