"""A learned formation. Loading and playing it need no artlib."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from soccer_envs.runner import runner_of
from soccer_envs.sim.world import TEAM_SIZE
from soccer_envs.skills.team import Team
from soccer_envs.tasks.match.features import OWN, OWN_FEATURES
from soccer_envs.tasks.match.skill_actions import Skill
from soccer_envs.tasks.match.task import action_names
from soccer_policies.documents import require_fields
from soccer_policies.formation.compiled import (
    EDGE,
    MAX_CATEGORIES,
    OUTFIELD,
    Recall,
    formation_of,
    recaller,
)
from soccer_policies.storage import Tensors

KIND = "formation"
RACE_COLUMNS = [
    [feature.name for feature in OWN_FEATURES].index(name)
    for name in ("restart", "own_cycles", "rival_cycles")
]


class LearnedFormation:
    """The categories of a Fuzzy ARTMAP for each outfield player: `boxes`, `homes` and `players`."""

    def __init__(self, tensors: Tensors, own_weight: float = 1.0) -> None:
        boxes, homes, players = tensors["boxes"], tensors["homes"], tensors["players"]
        count = players.size
        shapes = boxes.shape, homes.shape, players.shape
        if shapes not in [((count, 2, axes), (count, 2), (count,)) for axes in (2, 4)]:
            raise ValueError(f"A formation's boxes, homes and players do not fit: {shapes}")
        if count > MAX_CATEGORIES or set(players.tolist()) != set(range(OUTFIELD)):
            raise ValueError(
                f"A formation needs categories for each of {OUTFIELD} players, "
                f"and at most {MAX_CATEGORIES:,} in all"
            )
        on_pitch = (np.abs(boxes) <= EDGE).all() and (np.abs(homes) <= EDGE).all()
        if not (on_pitch and (boxes[:, 0] <= boxes[:, 1] + 1e-4).all() and 0 < own_weight <= 1):
            raise ValueError(
                f"A formation's boxes must run from low to high, its places be within {EDGE:g} m "
                "of the centre, and its own_weight be above 0 and at most 1"
            )
        self.tensors, self.own_weight = tensors, float(own_weight)

    @classmethod
    def restore(cls, tensors: Tensors, settings: Mapping[str, Any]) -> "LearnedFormation":
        require_fields(settings, {"own_weight": float})
        return cls(tensors, settings["own_weight"])

    def homes(self, ball: ArrayLike, places: ArrayLike | None = None) -> NDArray[np.float64]:
        """The homes of numbers 2 to 11, attacking +x. `places` are their own, if it takes those."""
        if places is None and self.tensors["boxes"].shape[2] > 2:
            raise ValueError("This formation also needs the players' own places")
        at = np.asarray(ball, np.float64)
        owns = np.zeros((OUTFIELD, 2)) if places is None else np.asarray(places, np.float64)
        if (at.shape, owns.shape) != ((2,), (OUTFIELD, 2)) or not np.isfinite(at + owns).all():
            raise ValueError(f"Expected the ball's finite (x, y), and {OUTFIELD} players' if any")
        recall = self._recaller()
        return np.array([recall(player, *at, *own) for player, own in enumerate(owns)])

    def joined(self, team: Team) -> Team:
        """`team` with this formation. Its own stays for the goalie, and for smaller sides."""
        return team.with_parts(formation=formation_of(self._recaller(), team.formation))

    def act(self, env: Any, observation: Any) -> Any:
        """The skill that takes each agent to its position, in a `match` with `task_options`.

        A formation says nothing of the ball, so these agents leave it to their team-mates.
        """
        runner = runner_of(env, "match")
        seats = runner.task.seats
        outfield = [seat.side for seat in seats if not seat.goalie]
        full = all(outfield.count(seats[seat].side) == OUTFIELD for seat in runner.agent_seats)
        if not full or runner.task.actions != len(action_names("skills", TEAM_SIZE)):
            raise ValueError('A formation needs full sides with goalies, and actions="skills"')
        if runner.task.features[:OWN] != OWN_FEATURES:
            raise ValueError('A formation needs observation="features"')
        if isinstance(observation, Mapping):
            return {agent: self.act(runner, each) for agent, each in observation.items()}
        seen = np.asarray(runner.driver.to_host(observation))
        if seen.shape[-1:] != (count := len(runner.task.features),):
            raise ValueError(f"An observation has {count} features; got shape {seen.shape}")
        restart, own, rivals = (seen[..., column] for column in RACE_COLUMNS)
        has_ball = np.where(restart == 0, own < rivals, restart > 0)
        actions = np.where(has_ball, int(Skill.SUPPORT), int(Skill.MARK))
        return actions if actions.ndim else int(actions)

    @property
    def task_options(self) -> dict[str, Any]:
        return {"left_team": self.joined(Team()), "agents": ("left_6",)}

    @property
    def opponent_options(self) -> dict[str, Any]:
        return {"right_team": self.joined(Team())}

    def _recaller(self) -> Recall:
        boxes, homes = (self.tensors[name].astype(np.float32) for name in ("boxes", "homes"))
        return recaller(boxes, homes, self.tensors["players"], self.own_weight)
