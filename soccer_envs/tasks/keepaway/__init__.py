"""Keepaway: keepers pass the ball round a small region, away from takers, for as long as they can.
It follows the benchmark of Stone, Kuhlmann, Taylor and Liu, and rcssserver's keepaway referee.
Nobody tires. Off the ball, the fastest keeper intercepts and the rest get open; the two nearest
takers chase, and any others mark.

Actions: 0 holds the ball for a cycle, and k passes to the k-th nearest team-mate. A step lasts
until an agent has the next choice. Only the keeper on the ball chooses, and the others' masks allow
only 0, as do all masks at the start. When `captain` is an agent, it also chooses for every keeper
that is not one: so alone, as in `gymnasium.make`, it plays whichever keeper has the ball. A taker's
one action is its script.

Rewards: 1 a cycle to every keeper, and -1 to every taker. A keeper's return is the hold time, in
tenths of a second.

Starts: three keepers in boxes of 3 m in three corners, any others within 1 m of the centre on each
axis, and the takers in the fourth corner's box. The ball lies 4 m in from both lines of a keeper's
corner next to the takers'.

Ends: `erroneous` when the ball leaves the region; `failure` once takers have had it in range for 4
cycles, a count that restarts when keepers alone have it; `truncated` after 6,000 cycles.

Versions: v0, the first.
"""

from soccer_envs.arguments import whole_number
from soccer_envs.sim.world import LEFT, RIGHT
from soccer_envs.tasks.definition import Seat, Task
from soccer_envs.tasks.keepaway.choices import commands, decides, mask, play
from soccer_envs.tasks.keepaway.features import features, observe
from soccer_envs.tasks.keepaway.game import Keepaway, judge, place, region
from soccer_envs.tasks.keepaway.players import survey

MOST_KEEPERS = 7  # More would not be sure of room in the starting boxes.
MOST_TAKERS = 6
LONGEST_HOLD = 6000
TIRELESS = {"stamina_inc_max": 3500.0, "stamina_capacity": -1.0}


def keepaway(keepers: int = 3, takers: int | None = None) -> Task:
    """Keepaway for any sides. The benchmark's are 3v2, 4v3 and 5v4.

    Args:
        keepers: How many keep the ball, from 2 to 7.
        takers: How many try to take it, from 1 to 6. By default, one fewer than the keepers.
    """
    keepers = whole_number("keepers", keepers, 2, MOST_KEEPERS)
    takers = keepers - 1 if takers is None else whole_number("takers", takers, 1, MOST_TAKERS)
    mates = [f"keeper_{unum}" for unum in range(2, keepers + 1)]
    return Task(
        "keepaway",
        version=0,
        game=Keepaway,
        seats=(
            *(Seat(name, LEFT, unum) for unum, name in enumerate(["captain", *mates], 1)),
            *(Seat(f"taker_{unum}", RIGHT, unum, actions=1) for unum in range(1, takers + 1)),
        ),
        agents=(*mates, "captain"),  # A Gymnasium Env takes the last.
        actions=keepers,
        features=features(keepers, takers),
        place=place,
        commands=commands,
        judge=judge,
        observe=observe,
        script=play,
        survey=survey,
        decides=decides,
        mask=mask,
        max_cycles=LONGEST_HOLD,
        params=TIRELESS,
        lines=region,
    )
