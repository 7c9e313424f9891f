"""Hand-built half-field positions, played in plain Python."""

from scenes import PlainGame, set_ball
from soccer_envs.sim.world import put
from soccer_envs.tasks.half_field import half_field

QUIET = {"ball_rand": 0.0, "player_rand": 0.0, "kick_rand": 0.0}


def staged(ball, *places, **options):
    """Everybody faces the other side's end."""
    game = PlainGame(half_field(**options), params=QUIET)
    set_ball(game.world, *ball)
    for player, place in zip(game.world.players, places, strict=True):
        put(player, *place)
        player.body = 0.0 if player.side == 1 else 180.0
    game.game.ball_x, game.game.ball_y = ball[:2]
    game.survey()
    return game
