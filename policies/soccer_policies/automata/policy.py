"""One team's learned tables, as a policy."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from soccer_envs import Runner
from soccer_envs.runner import runner_of
from soccer_envs.skills.team import Team
from soccer_envs.tasks.best_corner import CORNERS, SCORE_FEATURES, TIE_ORDER
from soccer_policies.automata.chooser import KICKING, RECEIVING
from soccer_policies.automata.passer import with_tables
from soccer_policies.automata.training import TABLES, Tables, check_tables, new_games
from soccer_policies.tensor_files import Tensors, require_shapes


class PassTables:
    """Probabilities by seat, use, state and action, or anything that broadcasts to them."""

    def __init__(self, tables: Tables, seed: int | None = 0) -> None:
        check_tables(tables)
        self.tables = np.broadcast_to(tables, TABLES).astype(np.float64, order="C")
        self.rng = np.random.default_rng(seed)
        self.task_options: dict[str, Any] = {}

    def joined(self, team: Team) -> Team:
        """`team` with these tables' kicks among its passes."""
        return with_tables(team, self.tables)

    @property
    def opponent_options(self) -> dict[str, Any]:
        return {"right_team": self.joined(Team())}

    def act(self, env: Any, observation: Mapping[str, ArrayLike] | ArrayLike) -> Any:
        """Draw an action for each agent, laid out as the observations are.

        `env` is any interface of `pass_selection`, with any `observation`, or its Runner.
        """
        runner = runner_of(env, "pass_selection")
        if (task := runner.task).actions != CORNERS:
            raise ValueError("These tables need a pass_selection env whose actions are squares")
        if isinstance(observation, Mapping):
            actions = self.act(runner, np.array([observation[agent] for agent in runner.agents]))
            return dict(zip(runner.agents, actions.tolist(), strict=True))
        if hasattr(env, "agent_selection"):  # PettingZoo's AEC API shows one agent at a time.
            return self.act(runner, dict.fromkeys(runner.agents, observation))[env.agent_selection]
        states, seats = np.asarray(runner.driver.to_host(observation)), np.array(runner.agent_seats)
        if states.size != runner.num_envs * len(seats) * len(task.features):
            raise ValueError(f"Expected every agent's observation; got shape {states.shape}")
        if task.states is None:  # The scores come first among the features.
            scores = states[..., : len(SCORE_FEATURES)]
            states = np.take(TIE_ORDER, scores[..., TIE_ORDER].argmax(axis=-1))
        elif states.dtype.kind == "f":  # As a Runner gives them.
            states = states[..., 0].astype(int)
        uses = np.where(runner.games["turn"]["kicker"][:, None] == seats, KICKING, RECEIVING)
        numbers = [task.seats[seat].unum - 1 for seat in seats]
        rows = self.tables[numbers, uses, states.reshape(uses.shape)]
        actions = self.rng.multinomial(1, rows).argmax(axis=-1).reshape(states.shape)
        return int(actions) if states.ndim == 0 else actions

    def games(self, count: int = 1, **options: Any) -> Runner:
        """Games of `pass_selection` in which the left side plays by these tables, compiled."""
        return new_games(count, self.tables, **options)

    def tensors(self) -> Tensors:
        return {"tables": self.tables}

    @classmethod
    def restore(cls, tensors: Tensors, settings: Mapping[str, Any]) -> Self:
        require_shapes(tensors, {"tables": TABLES})
        return cls(tensors["tables"])
