"""Our league team against helios-base and its coach: whole matches with the server's own senses."""

import time
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np
import tyro
from helios_duel import helios_command

from soccer_envs.server.launch import PrivateServer
from soccer_envs.server.league import LeagueTeam, Result
from soccer_envs.server.link import LOOPBACK
from soccer_envs.server.outside import fill_in
from soccer_envs.server.process import Child
from soccer_envs.server.team import load_team
from soccer_envs.sim.world import TEAM_SIZE
from soccer_policies.experiments import statistics

JOIN_PATIENCE = 30.0


def start_helios(helios: Path, server: PrivateServer, stack: ExitStack) -> list[Child]:
    """Its players, one by one so that the goalie gets number 1, and then its coach."""
    player = fill_in(helios_command(helios), host=LOOPBACK, port=server.port)
    player += ["--server_wait_seconds", "60"]
    coach = [str(helios / "sample_coach"), "--coach-config", str(helios / "coach.conf")]
    coach += ["-h", LOOPBACK, "-p", str(server.olcoach_port), "-t", "HELIOS"]
    children = []
    for command in ([*player, "-g"], *[player] * (TEAM_SIZE - 1)):
        children.append(child := stack.enter_context(closing(Child(command))))
        deadline = time.monotonic() + JOIN_PATIENCE
        while "KickTable created" not in child.describe():
            if child.status() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"A helios-base player did not join. {child.describe()}")
            time.sleep(0.02)
    return [*children, stack.enter_context(closing(Child(coach)))]


def play(team: LeagueTeam, helios: Path, left: bool, half_time: int, real_time: bool) -> Result:
    options = {"auto_mode": True, "synch_mode": not real_time, "half_time": half_time}
    options |= {"nr_extra_halfs": 0, "penalty_shoot_outs": False, "connect_wait": 100_000}
    options["player::allow_mult_default_type"] = False  # As in the league.
    with ExitStack() as stack:
        server = stack.enter_context(closing(PrivateServer(options)))
        stack.callback(team.leave)
        if left:
            team.join(LOOPBACK, server.port, "SoccerEnvs")
        opponents = start_helios(helios.absolute(), server, stack)
        if not left:
            team.join(LOOPBACK, server.port, "SoccerEnvs")
        result = team.play()
        for opponent in opponents:
            if opponent.status():
                raise RuntimeError(f"The match does not count. {opponent.describe()}")
        return result


def mean(values: list[int]) -> str:
    """With the half-width of its 95% interval."""
    return statistics.mean(values).plus_minus(1) if len(values) > 1 else f"{np.mean(values):.1f}"


def main(
    helios: Path,
    matches: int = 10,
    team: str | None = None,
    half_time: int = 300,
    real_time: bool = False,
) -> None:
    """Print each match's score and the mean goals. We play left and right in turn.

    Args:
        helios: The folder that holds helios-base's programs and their configuration.
        matches: How many to play.
        team: As for `python -m soccer_envs.server.team`.
        half_time: In seconds of play.
        real_time: Ten cycles a second, in place of synch mode.
    """
    ours, results = LeagueTeam(**load_team(team)), []
    for number in range(matches):
        results.append(result := play(ours, helios, number % 2 == 0, half_time, real_time))
        print(f"match {number + 1}: {result}", flush=True)
    scored, conceded = [r.goals_for for r in results], [r.goals_against for r in results]
    lead = np.subtract(scored, conceded)
    print(f"won {sum(lead > 0)}, drawn {sum(lead == 0)}, lost {sum(lead < 0)}")
    print(f"goals a match: {mean(scored)} for, {mean(conceded)} against")


if __name__ == "__main__":
    tyro.cli(main)
