"""Our layered agent as eleven ordinary clients: no trainer, no fullstate, a belief for each."""

import re
import secrets
import selectors
import time
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from soccer_envs.runner.compiler import kernel, template
from soccer_envs.runner.limited_vision import believe, know_nothing
from soccer_envs.runner.loop import Rows, give_command
from soccer_envs.runner.runner import Runner
from soccer_envs.runner.setup import set_params
from soccer_envs.server import protocol
from soccer_envs.server.client import Client
from soccer_envs.server.errors import ServerError
from soccer_envs.server.hearing import hear
from soccer_envs.server.link import PATIENCE, TICK, resolve, ticks
from soccer_envs.sim.commands import no_command
from soccer_envs.sim.params import PLAYER_TYPES, params_from_server
from soccer_envs.sim.records import new_records
from soccer_envs.sim.vision.senses import Senses
from soccer_envs.sim.world import LEFT, TEAM_SIZE
from soccer_envs.skills.team import Team

# In real time, a sight that is due comes this soon after the server's own offset, in seconds.
SIGHT_DELAY = 0.02
SETTINGS = b"(server_param", b"(player_param", b"(player_type"


class Result(NamedTuple):
    side: str
    goals_for: int
    goals_against: int
    missed: int
    """Cycles, summed over the players, that were over before the player had decided."""


@template
def forget(games: Rows, setups: Rows) -> None:
    for seat in range(len(games[0].commands)):
        know_nothing(games[0], setups[0], seat)


@template
def decide(games: Rows, setups: Rows, seat: int, senses: Rows, no_actions: Rows) -> None:
    believe(games[0], setups[0], seat, senses[seat])
    give_command(games[0], setups[0], seat, no_actions)


@dataclass
class _Member:
    client: Client
    seat: int
    due: float | None = None  # When it must decide, while a cycle awaits its decision.


class LeagueTeam:
    """Compiles first, which may take a minute. Then `join` a server and `play`.

    `options` are those of the `match` task, such as the settings of learned parts.
    """

    def __init__(self, team: Team | None = None, strength: str = "strong", **options: Any) -> None:
        # The side is not known until the server tells it.
        options |= {"left_team": team, "right_team": team} if team else {}
        options |= {"left_strength": strength, "right_strength": strength}
        runner = Runner("match", agents=(), vision="limited", **options)
        self._games, self._setups, self._fresh = runner.games, runner.setups, runner.games.copy()
        self._senses = new_records(Senses, 2 * TEAM_SIZE)
        self._no_actions = np.zeros(0, np.int64)
        records = self._games, self._setups
        self._forget = kernel(forget, runner.task, *records)
        self._decide = kernel(decide, runner.task, *records, 0, self._senses, self._no_actions)
        self._members: list[_Member] = []

    def join(self, host: str, port: int, name: str) -> None:
        """Connect the eleven players, the goalie first."""
        inits = [protocol.write_init(name, goalie=index == 0) for index in range(TEAM_SIZE)]
        self.leave()
        self._name, self._missed, self._over = name, 0, False
        self._games[:], self._senses[:] = self._fresh, new_records(Senses, 1)
        self._games["dice"]["state"] = secrets.randbits(64)
        address = resolve(host, port)
        try:
            for unum, init in enumerate(inits, 1):
                self._members.append(member := _Member(Client(address), 0))
                member.client.join(init, lambda: None)
                if member.client.unum != unum:
                    raise ServerError(f"The server already has players of the team {name}")
                member.seat = unum - 1 + (0 if member.client.side == LEFT else TEAM_SIZE)
                hear(member.client.mode, self._senses[member.seat])
            self._learn_settings(self._members[0].client)
        except BaseException:
            self.leave()
            raise
        self._forget(self._games, self._setups)

    def play(self) -> Result:
        """Play until the referee ends the match, and leave."""
        if not self._members:
            raise RuntimeError("Call join() first")
        try:
            with selectors.DefaultSelector() as selector:
                for member in self._members:
                    selector.register(member.client.link.socket, selectors.EVENT_READ, member)
                silence = 0
                while not self._over:
                    silence = 0 if self._serve(selector) else silence + 1
                    if silence > len(ticks(PATIENCE)):
                        raise ServerError(f"The server has been silent for {PATIENCE:g} s")
            heard = self._senses[[member.seat for member in self._members]]
            left, right = int(heard["left_score"].max()), int(heard["right_score"].max())
            if self._members[0].client.side == LEFT:
                return Result("left", left, right, self._missed)
            return Result("right", right, left, self._missed)
        finally:
            self.leave()

    def leave(self) -> None:
        while self._members:
            self._members.pop().client.leave()

    def _learn_settings(self, client: Client) -> None:
        told: dict[bytes, list[protocol.Settings]] = defaultdict(list)
        for _ in ticks(PATIENCE):
            while (message := client.link.receive()) is not None:
                if not message.startswith(SETTINGS):
                    continue
                told[message.split()[0]].append(protocol.read_settings(message))
                server, player, types = (told[kind] for kind in SETTINGS)
                if server and player and len(types) == player[0]["player_types"]:
                    settings = server[0]
                    set_params(self._setups, params_from_server(settings, types[:PLAYER_TYPES]))
                    self._in_step = bool(settings["synch_mode"])
                    offset = float(settings["synch_see_offset"]) / 1000.0
                    self._delay = (offset + SIGHT_DELAY) * float(settings["slow_down_factor"])
                    return
        raise ServerError("The server did not send its parameters")

    def _serve(self, selector: selectors.BaseSelector) -> bool:
        """Wait up to a tick for messages, and act on them. False if none came."""
        dues = [] if self._in_step else [each.due for each in self._members if each.due]
        wait = min(TICK, min(dues) - time.monotonic()) if dues else TICK
        ready = selector.select(max(0.0, wait))
        for key, _ in ready:
            self._read(key.data)
        if not self._in_step:
            for member in self._members:
                if member.due and (member.client.sight or time.monotonic() >= member.due):
                    self._send(member, self._think(member))
        return bool(ready)

    def _read(self, member: _Member) -> None:
        client, senses, asked = member.client, self._senses[member.seat], False
        for message in list(client.link.waiting()):
            if message.startswith(b"(sense_body"):
                if member.due:  # Too late to act, but the belief must follow every cycle.
                    self._think(member)
                    self._games["commands"][0, member.seat] = no_command()
                    self._missed += int(senses.time > 0)
                member.due, asked = time.monotonic() + self._delay, False
            client.take(message)
            asked |= message == protocol.THINK
            if message.startswith(b"(hear"):
                for word in protocol.read_referee([message]):
                    hear(word, senses)
                    self._over |= word == "time_over"
            elif changed := re.match(rb"\(change_player_type (\d\d?) (\d\d?)\)", message):
                self._note_type(member, int(changed[1]), int(changed[2]))
        client.messages.clear()
        if asked:
            self._send(member, (self._think(member) if member.due else b"") + protocol.DONE)

    def _note_type(self, member: _Member, unum: int, kind: int) -> None:
        if 1 <= unum <= TEAM_SIZE and kind < PLAYER_TYPES:
            mate = member.seat + unum - member.client.unum
            self._games["beliefs"]["world"]["players"]["type"][0, member.seat, mate] = kind

    def _think(self, member: _Member) -> bytes:
        member.due = None
        member.client.read_senses(self._senses[member.seat], self._name)
        self._decide(self._games, self._setups, member.seat, self._senses, self._no_actions)
        return protocol.write_command(self._games["commands"][0, member.seat].item())

    def _send(self, member: _Member, commands: bytes) -> None:
        if commands:  # The server takes an empty message for a syntax error.
            member.client.link.send(commands)
