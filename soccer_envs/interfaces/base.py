"""What all interfaces share: the runner, spaces, infos, snapshots and drawing."""

from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium.spaces import Box, Discrete, Space
from numpy.typing import NDArray

from soccer_envs.arguments import require_known
from soccer_envs.runner import Runner
from soccer_envs.runner.compiler import feature_bounds
from soccer_envs.runner.state import state_features
from soccer_envs.sim.world import LEFT, RIGHT
from soccer_envs.tasks.definition import Continuous, Feature, Outcome, every_cycle

if TYPE_CHECKING:
    from soccer_envs.view.viewer import Viewer

METADATA: dict[str, Any] = {"render_modes": ["human", "rgb_array"], "render_fps": 10}
_WORDS = {outcome.value: outcome.name.lower() for outcome in Outcome if outcome}
# A task judges for the left side, but an agent is told whether its own side has won.
_WORDS_BY_SIDE = {LEFT: _WORDS, RIGHT: _WORDS | {Outcome.WIN: "loss", Outcome.LOSS: "win"}}

Frame = NDArray[np.uint8]


class Interface:
    """A view of a runner. Pickling or copying one keeps all its state but its viewer."""

    render_mode: str | None
    takes_tensors = False

    def __init__(self, runner: Runner, render_mode: str | None) -> None:
        if render_mode is not None:
            require_known(render_mode, METADATA["render_modes"], "render_mode")
        if not runner.agents:
            raise ValueError("An environment needs an agent; only a Runner plays with none")
        if runner.device != "cpu" and not self.takes_tensors:
            raise ValueError(
                f'This interface deals in NumPy arrays: for device="{runner.device}", use '
                "gymnasium.make_vec or Runner"
            )
        self.runner, self.render_mode = runner, render_mode
        self.state_space = Box(-1.0, 1.0, (len(self.state_features),), np.float32)
        self._reports_cycles = runner.task.decides is not every_cycle
        self._has_states = runner.task.states is not None
        self._words = [_WORDS_BY_SIDE[runner.task.seats[seat].side] for seat in runner.agent_seats]
        self._viewer: Viewer | None = None

    @property
    def features(self) -> tuple[Feature, ...]:
        """The name, bounds and unit of each number in an observation."""
        return self.runner.task.features

    @property
    def state_features(self) -> tuple[Feature, ...]:
        """The same for `state()`."""
        return state_features(self.runner.task)

    def snapshot(self) -> NDArray[Any]:
        """A copy of all games, for `restore`."""
        return self.runner.snapshot()

    @property
    def viewer(self) -> "Viewer":
        """What draws for `render`. Its size, camera and overlays may be changed."""
        if self.render_mode is None:
            raise AttributeError("Only an environment made with a render_mode has a viewer")
        if self._viewer is None:
            from soccer_envs.view.viewer import Viewer  # Loads pygame.

            self._viewer = Viewer(self.render_mode, self.runner.task)
        return self._viewer

    def _observation_space(self) -> Space[Any]:
        task = self.runner.task
        if task.states is not None:
            return Discrete(task.states)
        return Box(*feature_bounds(task), dtype=np.float32)

    def _seen(self, observations: NDArray[np.float32]) -> Any:
        """Observations as their space has them: a state is a whole number, without an axis."""
        return observations[..., 0].astype(np.int64)[()] if self._has_states else observations

    def _action_space(self, agent: int) -> Space[Any]:
        space = self.runner.action_space
        if isinstance(space, Continuous):
            return Box(-1.0, 1.0, (space.size,), np.float32)
        return Discrete(int(space[agent]))

    def _step_counts(self, cycles: NDArray[np.int32]) -> dict[str, NDArray[Any]]:
        """What a step's info holds besides the outcome and masks: one value a game under a key."""
        extra = self.runner.backend.extra_info
        return {"cycles": cycles, **extra} if self._reports_cycles else extra

    def _draw(self, game: int = 0) -> Frame | None:
        if self.render_mode is None:
            return None
        self.runner.require_started()
        return self.viewer.render(self.runner.games[game], self.runner.setups[0].params)

    def _show(self) -> None:
        """A window follows the first game by itself."""
        if self.render_mode == "human":
            self._draw()

    def _release(self) -> None:
        self.runner.close()
        if self._viewer is not None:
            self._viewer.close()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_viewer": None}
