"""The runner's loop, cut in two where the real cycle goes. `playing` marks the games in mid-step."""

from soccer_envs.runner.compiler import template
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
from soccer_envs.server.report import follow


@template
def before_cycle(
    games: Rows, setups: Rows, playing: Rows, actions: Rows, cycles: Rows, start: int, stop: int
) -> None:
    for row in range(start, stop):
        if playing[row]:
            if cycles[row] == 0:
                open_step(games[row])
            give_commands(games[row], setups[0], actions[row])


@template
def after_cycle(
    games: Rows,
    setups: Rows,
    playing: Rows,
    reports: Rows,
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
            out.cycles[row] += 1
            if step_is_over(game, setup):
                playing[row] = False
                report_ending(game, setup, out.cycles[row], out, row)
                report_senses(game, setup, out.observations[row], out.masks[row])
