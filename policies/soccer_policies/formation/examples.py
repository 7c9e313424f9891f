"""Examples to learn from: our own formation, a formation file, or a team watched in a log."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist
from scipy.stats import qmc

from soccer_envs.sim.params import make_params
from soccer_envs.sim.pitch import HALF_LENGTH, HALF_WIDTH
from soccer_envs.sim.records import new_records
from soccer_envs.sim.world import LEFT, TEAM_SIZE
from soccer_envs.skills.team import Play
from soccer_envs.view import Replay, State
from soccer_policies.formation.compiled import OUTFIELD
from soccer_policies.formation.files import Samples
from soccer_policies.formation.learners import Delaunay, Points
from soccer_policies.formation.search import SHAPE, Shifted, Shifts, shifted

PITCH = np.array([HALF_LENGTH, HALF_WIDTH])
STRAY = 6.0  # The standard deviation of a made-up own position about its home.
FEWEST = 20  # Different places of the ball, so that some can be held out.
COPIES = 5  # Of a file's sample, each with other made-up own positions.
HORIZON = 20  # A watched player's home is where it is this many cycles later.
STRETCH = 100  # The cycles of a log that are held out together, since neighbours are near copies.


@dataclass(frozen=True)
class Examples:
    """For a team that attacks +x. Its outfield players are in the order of our numbers 2 to 11."""

    balls: Points  # (examples, 2)
    owns: Points  # (examples, 10, 2): where each player is.
    homes: Points  # (examples, 10, 2): where it should go.
    groups: NDArray[np.int64]  # Examples of one group are never split between learning and testing.

    def __len__(self) -> int:
        return len(self.balls)

    def __getitem__(self, chosen: Any) -> "Examples":
        parts = self.balls, self.owns, self.homes, self.groups
        return Examples(*(part[chosen] for part in parts))

    def of(self, player: int, own: bool) -> tuple[Points, Points]:
        """One player's inputs and homes, without repeats."""
        inputs = np.hstack([self.balls, self.owns[:, player]]) if own else self.balls
        homes = self.homes[:, player]
        kept = np.sort(np.unique(np.hstack([inputs, homes]), axis=0, return_index=True)[1])
        return inputs[kept], homes[kept]

    def split(self, random: np.random.Generator) -> tuple["Examples", "Examples"]:
        """Four fifths of the groups, and the fifth that is held out."""
        groups = random.permutation(np.unique(self.groups))
        held = np.isin(self.groups, groups[::5])
        return self[~held], self[held]


class _Lineup(Shifted, Play):
    """As much of a game as our formation reads."""


def our_homes(balls: Points, shifts: Shifts | None = None) -> Points:
    """The homes of our own formation, moved by a search's shifts."""
    games = new_records(_Lineup, 1, seats=TEAM_SIZE)
    games["formation_shifts"] = (np.zeros(SHAPE) if shifts is None else shifts).ravel()
    games["world"]["players"]["side"] = LEFT
    game, params = games[0], make_params(None)
    squad = game.survey.squads[0]
    squad.stop, squad.goalies = TEAM_SIZE, 1
    seats = range(1, TEAM_SIZE)
    return np.array([[shifted(game, params, seat, x, y) for seat in seats] for x, y in balls])


def from_our_formation(count: int, seed: int, shifts: Shifts | None = None) -> Examples:
    random = np.random.default_rng(seed)
    balls = _scattered(count, random)
    return _with_made_up_owns(balls, our_homes(balls, shifts), np.arange(count), random)


def from_samples(samples: Samples, seed: int, fewest: int = FEWEST) -> Examples:
    """A file's samples. Fewer than `fewest` are made up to that many by interpolation."""
    random = np.random.default_rng(seed)
    balls, homes = samples.balls, samples.players[:, _our_order(*samples)]
    if len(balls) < fewest:
        more = _scattered(fewest - len(balls), random)
        between = Delaunay(cell=0.0).learn(balls, homes.reshape(len(balls), -1)).predict(more)
        balls = np.vstack([balls, more])
        homes = np.vstack([homes, between.reshape(-1, OUTFIELD, 2)])
    groups = random.permutation(np.repeat(np.arange(len(balls)), COPIES))
    return _with_made_up_owns(balls[groups], homes[groups], groups, random)


def from_replay(replay: Replay, side: int, count: int, seed: int) -> Examples:
    """Up to `count` moments of open play, with the whole side on the pitch."""
    team = replay.players[:, :TEAM_SIZE] if side == LEFT else replay.players[:, TEAM_SIZE:]
    usable = (replay.mode == "play_on") & (team["state"] & State.PRESENT != 0).all(axis=1)
    breaks = np.cumsum(~usable)
    moments = np.flatnonzero(usable[:-HORIZON] & (breaks[:-HORIZON] == breaks[HORIZON:]))
    moments = np.random.default_rng(seed).permutation(moments)[:count]
    if len(np.unique(moments // STRETCH)) < 5:
        raise ValueError(
            f"there is too little to watch: it takes about {5 * STRETCH} cycles of open play "
            f"with all {TEAM_SIZE} players of the side on the pitch"
        )
    balls = side * np.stack([replay.ball["x"], replay.ball["y"]], axis=-1)[moments]
    places = side * np.stack([team["x"], team["y"]], axis=-1)
    places = places[:, _our_order(balls, places[moments])]
    return Examples(balls, places[moments], places[moments + HORIZON], moments // STRETCH)


def _scattered(count: int, random: np.random.Generator) -> Points:
    """Places of the ball that cover the pitch evenly, in a random order."""
    places: Points = qmc.Halton(2, seed=random).random(count)
    return np.asarray(PITCH * (2.0 * random.permutation(places) - 1.0))


def _with_made_up_owns(
    balls: Points, homes: Points, groups: NDArray[np.int64], random: np.random.Generator
) -> Examples:
    owns = np.clip(random.normal(homes, STRAY), -PITCH, PITCH)
    return Examples(balls, owns, homes, groups)


def _our_order(balls: Points, players: Points) -> NDArray[np.int64]:
    """Who takes each of our outfield roles, since teams number theirs as they like.

    The deepest player is the goalie. The rest are matched by their mean places.
    """
    means = players.mean(axis=0)
    outfield = np.delete(np.arange(TEAM_SIZE), means[:, 0].argmin())
    ours = our_homes(balls.mean(axis=0, keepdims=True))[0]
    _, order = linear_sum_assignment(cdist(ours, means[outfield], "sqeuclidean"))
    return np.asarray(outfield[order])
