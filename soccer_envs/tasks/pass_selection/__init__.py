"""Pass selection: the choice of where to send the ball, from Delta3D 2005 (sections 3 to 5). The
pitch is cut into 150 squares of 7 m. A step is a turn: an agent has the ball, and somebody is in
its way. The scripted team does everything else, and plays the other side.

Actions: one of the eight neighbouring squares, clockwise from the line of attack. The kicker sends
the ball there, and a team-mate within two squares of the ball runs there. Other agents' actions are
ignored. With `actions="receivers"`, the kicker chooses among its five nearest team-mates.

Rewards: to the kicker alone, in the step that its kick began. The paper's are 1 for a ball that
goes forward and is kept, and -1 for one that goes back and is lost. `feedback` offers two rules of
our own: `every_loss` gives -1 for any ball given away, and `graded` pays for the ground gained.

Starts: an agent has the ball, at least 10.5 m from the goal lines and 6 m from the touchlines, and
has a turn even with nobody in its way. The others are within 6 m of their homes along each axis,
and onside. With `whole_match`, a kick-off.

Ends: `success` with a goal, `failure` when the other side has the ball or the restart, `erroneous`
with any other stoppage, or `timeout` after 100 cycles, once the latest kick has been judged. No
feature shows the time, so `timeout` truncates. With `whole_match`, it ends as `match` does.

Versions: v0, the first.
"""

from soccer_envs.tasks.pass_selection.formation import in_squares
from soccer_envs.tasks.pass_selection.players import Chooser
from soccer_envs.tasks.pass_selection.task import pass_selection

__all__ = ["Chooser", "in_squares", "pass_selection"]
