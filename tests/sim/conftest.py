import pytest

from soccer_envs.sim.commands import no_command
from soccer_envs.sim.params import make_params
from soccer_envs.sim.physics.stamina import refresh
from soccer_envs.sim.records import new_records
from soccer_envs.sim.referee import announcements, play_refereed_cycle
from soccer_envs.sim.world import LEFT, RIGHT, World, put


class Scene:
    """A few players, named like `l1` and given as (x, y, body), played in plain Python."""

    def __init__(self, ball, seed=0, params=None, physics=play_refereed_cycle, **players):
        self.params, self.physics = make_params(params, noise=False), physics
        self.world = new_records(World, 1, seats=len(players))[0]
        self.world.noise.state, self.ball = seed, self.world.ball
        self.players = dict(zip(players, self.world.players, strict=True))
        put(self.ball, *ball)
        for name, (x, y, body) in players.items():
            player = self.players[name]
            player.side, player.unum = LEFT if name[0] == "l" else RIGHT, int(name[1:])
            player.active, player.goalie, player.body = True, player.unum == 1, body
            put(player, x, y)
            refresh(player, self.params)

    def play(self, cycles=1, **commands):
        """What the referee says while the commands are repeated."""
        words = []
        for _ in range(cycles):
            given = [commands.get(name, no_command()) for name in self.players]
            self.physics(self.world, given, self.params)
            words += announcements(self.world)
        return words


@pytest.fixture
def scene():
    return Scene
