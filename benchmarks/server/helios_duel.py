"""Defenders against the helios-base attacker, in the hassle duel on a real rcssserver."""

from pathlib import Path

import tyro
from duels import play_duels, share
from rich.console import Console
from rich.table import Table

from soccer_envs.tasks.definition import Outcome
from soccer_policies.neuro_hassle.evaluation import ENDINGS


def helios_command(helios: Path) -> list[str]:
    """One player. `helios` is the folder with sample_player and its configuration."""
    helios = helios.absolute()
    return [
        str(helios / "sample_player"),
        *("--player-config", str(helios / "player.conf")),
        *("--config_dir", str(helios / "formations-dt")),
        *("-h", "{host}", "-p", "{port}", "-t", "HELIOS"),
    ]


def main(
    helios: Path,
    defenders: tuple[str, ...] = ("naive", "interceptor"),
    episodes: int = 1000,
    seed: int = 5_000_000,
) -> None:
    """Print each defender's outcome shares, in percent with 95% intervals.

    Args:
        helios: The folder that holds helios-base's sample_player, player.conf and formations-dt.
        defenders: Scripted defenders' names, policy folders, or shipped policies' names.
        episodes: For each defender, all from the same starts.
        seed: The first start's.
    """
    table = Table("defender", *(each.name.lower() for each in ENDINGS), "failure or panic")
    for defender in defenders:
        outside = {"attacker": helios_command(helios)}
        outcomes = play_duels(defender, episodes, seed, backend="server", outside=outside)
        beaten = share(outcomes, [Outcome.FAILURE, Outcome.PANIC])
        table.add_row(defender, *(share(outcomes, [each]) for each in ENDINGS), beaten)
    Console(width=160).print(table)


if __name__ == "__main__":
    tyro.cli(main)
