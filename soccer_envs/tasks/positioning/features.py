"""What a supporting player observes: the scene, its home and every point's factors."""

from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.records import Array, Floats
from soccer_envs.skills.team.parts import Place
from soccer_envs.skills.team.position_maker import expected_focus
from soccer_envs.skills.team.state import side_of
from soccer_envs.tasks.features import shares
from soccer_envs.tasks.open_play.features import SCENE, Mask, Observe, describe_scene, offsets
from soccer_envs.tasks.positioning.factors import COUNT, FACTORS, appraise, lay_out
from soccer_envs.tasks.positioning.game import Positioning
from soccer_envs.tasks.positioning.points import HOME, POINTS

OWN = len(SCENE) + 2
FEATURES = (
    *SCENE,
    *offsets("home_"),
    *shares(" ".join(f"point_{point}_{factor}" for point in range(POINTS) for factor in FACTORS)),
)


def senses(formation: Place) -> tuple[Observe, Mask]:
    @jit
    def look_round(game: Positioning, params: Params, seat: int) -> bool:
        focus_x, focus_y = expected_focus(game, side_of(game, seat))
        x, y = formation(game, params, seat, focus_x, focus_y)
        return lay_out(game, seat, x, y, game)

    @jit
    def observe(game: Positioning, params: Params, seat: int, out: Floats) -> None:
        outlook, player = game.support_outlook, game.world.players[seat]
        look_round(game, params, seat)
        appraise(game, params, seat)
        describe_scene(game, params, seat, out)
        out[OWN - 2] = player.side * (outlook.x[HOME] - player.x)
        out[OWN - 1] = player.side * (outlook.y[HOME] - player.y)
        for point in range(POINTS):
            for factor in range(COUNT):
                out[OWN + point * COUNT + factor] = outlook.factors[factor * POINTS + point]

    @jit
    def mask(game: Positioning, params: Params, seat: int, out: Array[int]) -> None:
        roams = look_round(game, params, seat)
        for point in range(POINTS):
            out[point] = roams or point == HOME

    return observe, mask
