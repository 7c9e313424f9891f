"""The runner's loop, cut in two where the real cycle goes. `playing` games are in mid-step."""

from soccer_envs.runner.compiler import template, vision_template
from soccer_envs.runner.limited_vision import believe
from soccer_envs.runner.loop import (
    Rows,
    close_cycle,
    give_commands,
    open_step,
    report_ending,
    report_senses,
    step_is_over,
)
from soccer_envs.runner.results import Step
from soccer_envs.runner.setup import Setup
from soccer_envs.server.report import follow
from soccer_envs.sim.vision.perception import hear_referee
from soccer_envs.tasks.definition import Game


@template
def before_cycle(
    games: Rows, setups: Rows, playing: Rows, actions: Rows, cycles: Rows, start: int, stop: int
) -> None:
    for row in range(start, stop):
        if playing[row]:
            if cycles[row] == 0:
                open_step(games[row])
            give_commands(games[row], setups[0], actions[row])


@vision_template
def take_in(game: Game, setup: Setup, senses: Rows) -> None:
    for seat in range(len(senses)):
        if game.world.players[seat].active:
            hear_referee(game.world, senses[seat])
            believe(game, setup, seat, senses[seat])


@template
def after_cycle(
    games: Rows,
    setups: Rows,
    playing: Rows,
    reports: Rows,
    senses: Rows,
    spares: Rows,
    whistles: Rows,
    out: Step,
    start: int,
    stop: int,
) -> None:
    setup = setups[0]
    for row in range(start, stop):
        if playing[row]:
            game = games[row]
            whistles[row] = follow(game, reports[row], spares[row], setup.params)
            close_cycle(game, setup.params)
            take_in(game, setup, senses[row])
            out.cycles[row] += 1
            if step_is_over(game, setup):
                playing[row] = False
                report_ending(game, setup, out.cycles[row], out, row)
                report_senses(game, setup, out.observations[row], out.masks[row])
