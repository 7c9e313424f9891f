"""Pass selection: Delta3D's choice of where to send the ball. docs/pass-selection.md is its page.

Actions: one of the eight neighbouring squares, to kick to or to receive in; or the receiver.
Reward: to the kicker, in the step that its choice began, by the rule that `feedback` names.
Start: an agent has the ball, anywhere on the pitch, with both teams about their formations.
End: `success` with a goal, `failure` with the ball lost, `erroneous` with any other stoppage, or
`timeout`. With `whole_match` it starts and ends as `match` does.
Versions: v0, the first.
"""

from soccer_envs.tasks.pass_selection.formation import in_squares
from soccer_envs.tasks.pass_selection.players import Chooser
from soccer_envs.tasks.pass_selection.task import pass_selection

__all__ = ["Chooser", "in_squares", "pass_selection"]
