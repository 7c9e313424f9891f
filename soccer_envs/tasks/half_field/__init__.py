"""Half-field offence: one to four attackers try to score against up to five defenders, one of whom
may keep goal. It follows the HFO benchmark of Hausknecht and others (2016). The default is that
benchmark's best-known setting: one attacker, an empty goal, low-level features and actions.

Actions: one a cycle, at one of three levels. `low` is a box with a score for each of dash, turn and
kick (and tackle, if there are defenders), and then their parameters; the highest score acts.
`commands` is the same level as a list of 30 fixed commands. `middle` is a box of the same kind for
kick-to, move-to, dribble-to and intercept. `high` is a list of skills, one for each side.
`action_names` names every action, or every number of a box.

Rewards: each attacker gets 5 for a goal, 1 when the side first reaches the ball, the gain in the
nearest attacker's proximity to the ball, and three times the gain in the ball's proximity to the
goal. A metre is 0.0233 of proximity. Each defender gets the opposite.

Starts: the ball lies up to 10.5 m inside the half and up to 27.2 m from its middle. Attackers stand
up to 31.5 m from it along each axis, the goalie in the middle of the goal line, and other defenders
within 10.5 m of that line. All face at random.

Ends: named from the attackers' view. `success` is a goal; `failure` is a capture, with the ball in
a defender's reach for two cycles or in the goalie's reach or hands for one; `erroneous` is the ball
leaving the half; `timeout` comes after 500 cycles in 1v0 and 1,000 otherwise, or after 100 with the
ball in nobody's reach. No feature shows the time, so `timeout` truncates.

Versions: v0, the first.
"""

from soccer_envs.tasks.half_field.task import action_names, half_field

__all__ = ["action_names", "half_field"]
