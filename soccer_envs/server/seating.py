"""Gets a player with the right team and number into each seat of a session."""

import re

from soccer_envs.server import protocol
from soccer_envs.server.client import Client
from soccer_envs.server.errors import OutsideProgramError
from soccer_envs.server.link import Address
from soccer_envs.server.session import Session
from soccer_envs.sim.world import LEFT, RIGHT

Inits = dict[int, protocol.Init]  # What outside programs have asked for, by seat.


def seat_players(session: Session, address: Address) -> None:
    """Connect a player for each seat, and start the clock."""
    for outsider in session.outsiders:
        outsider.admit()
    inits = {seat: init for each in session.outsiders for seat, init in each.inits.items()}
    _name_teams(session, inits)
    trainer, teams = session.trainer, session.teams
    trainer.take_charge()
    known = trainer.ask([b"(team_names)"], b"(ok team_names").decode(errors="replace")
    trainer.ask([b"(change_mode before_kick_off)"], b"(ok change_mode")
    for side, letter in ((LEFT, "l"), (RIGHT, "r")):
        earlier = re.search(rf"\(team {letter} ([^)]+)\)", known)
        if earlier and earlier[1] != teams[side]:
            raise trainer.error(
                f"The server already has the team {earlier[1]}, where {teams[side]} should play. "
                "Other programs must join through the option `outside`"
            )
        _seat_team(session, address, side, inits, again=bool(earlier))
    # `(start)` would hand out other player types.
    trainer.ask([b"(change_mode play_on)"], b"(ok change_mode")
    session.play_first_cycle()


def _name_teams(session: Session, inits: Inits) -> None:
    teams = session.teams
    for side in teams:
        names = {init.team for seat, init in inits.items() if session.seats[seat].side == side}
        if len(names) > 1:
            raise OutsideProgramError(f"One side's players named several teams: {sorted(names)}")
        teams[side] = names.pop() if names else teams[side]
    if teams[LEFT] == teams[RIGHT]:
        raise OutsideProgramError(f"Both sides' teams are called {teams[LEFT]}")


def _seat_team(session: Session, address: Address, side: int, inits: Inits, *, again: bool) -> None:
    """Sides and numbers go by order of arrival, so fillers use up those without a seat."""
    seats = {unum: seat for seat, (own, unum) in enumerate(session.shirts) if own == side}
    team, trainer = session.teams[side], session.trainer
    for unum in range(1, max(seats, default=1) + 1):
        seat = seats.get(unum, -1)
        if again and seat < 0:
            continue
        client = Client(address)
        if seat < 0:
            session.fillers.append(client)
        else:
            session.clients[seat] = client
        version = inits[seat].version if seat in inits else protocol.VERSION
        init = protocol.write_init(team, version, goalie=seat >= 0 and session.seats[seat].goalie)
        client.join(f"(reconnect {team} {unum})".encode() if again else init, trainer.check)
        if (client.side, client.unum) != (side, unum):
            raise trainer.error(f"Somebody else has taken number {unum} of {team}")
