import pytest

from soccer_envs.sim.commands import View, no_command, with_head
from soccer_envs.sim.params import make_params
from soccer_envs.sim.physics.cycle import play_cycle
from soccer_envs.sim.physics.stamina import refresh
from soccer_envs.sim.records import new_records
from soccer_envs.sim.tracker.belief import Belief
from soccer_envs.sim.tracker.update import start_aware, update_belief
from soccer_envs.sim.vision.eyes import Eyes
from soccer_envs.sim.vision.perception import sense
from soccer_envs.sim.vision.senses import Senses
from soccer_envs.sim.world import LEFT, RIGHT, World, put
from soccer_envs.skills.looking import look_around


class Scene:
    """Seat 0 on the centre spot, facing opponents in seats 1 and up. It runs as plain Python."""

    params, quiet = make_params(), make_params(noise=False)

    def __init__(self, ball=(10.0, 0.0), others=(), view=View.NARROW, seed=0):
        seats = 1 + len(others)
        self.blank, self.world = new_records(World, 2, seats=seats)
        self.belief = new_records(Belief, 1, seats=seats)[0]
        self.eyes, self.senses = new_records(Eyes, 1)[0], new_records(Senses, 1)[0]
        for world in (self.blank, self.world):
            for seat, player in enumerate(world.players):
                player.side, player.unum = (RIGHT, seat) if seat else (LEFT, 1)
                player.active, player.confidence, player.view_width = True, 1.0, view
                refresh(player, self.params)
        self.world.noise.state = self.eyes.noise.state = seed
        for thing, place in zip(
            (self.world.ball, *self.world.players[1:]), (ball, *others), strict=True
        ):
            put(thing, *place)
        self.me, self.ball, self.believed = (
            self.world.players[0],
            self.world.ball,
            self.belief.world,
        )
        self.know()

    def know(self):
        start_aware(self.belief, 0, self.blank, self.world, self.params)

    def play(self, own=None, *others, look=False, view=View.UNCHANGED):
        own = own or no_command()
        own = (
            look_around(self.belief, 0, own, self.params)
            if look
            else with_head(own, own.neck, view)
        )
        commands = [own, *others] + [no_command()] * len(self.world.players)
        play_cycle(self.world, commands, self.params)
        sense(self.world, 0, self.eyes, self.params, self.senses)
        update_belief(self.belief, 0, own, self.senses, self.params, self.quiet)


@pytest.fixture
def scene():
    return Scene
