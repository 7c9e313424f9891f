"""A stand-in for rcssserver, or with `player` as its first argument for an outside program.

It keeps the server's synch-mode habits: a port for each client, `(think)` to the trainer last, and
a limited wait. Like the real one, it reads `server.conf`, cuts long messages into datagrams, and
buries a complaint under its help. Its whole physics is the trainer's `move`, and that a dash moves
a player along x by a hundredth of its power.
The environment variable STAND_IN chooses a way to misbehave.
"""

import os
import re
import select
import socket
import sys
import time
from pathlib import Path

LOOPBACK = "127.0.0.1"
WAIT = 1.25
DATAGRAM = 8192
DEFAULTS = {"auto_mode": "0", "ball_decay": "0.94", "game_log_dir": "./", "wind_force": "0"}
BODY = (
    "(sense_body {} (view_mode high normal) (stamina 8000 1 130600) (tackle (expires 0) (count 0)) "
    "(collision none) (foul (charged 0) (card none)))"
)
FULLSTATE = "(fullstate {} (pmode play_on) (score 0 0) ((b) {} {} 0 0) {})"
PLAYER = "((p {} 0) {} {} 0 0 {} 0 (focus_point 0 0) (stamina 8000 1 1 130600))"


def bound(port=0):
    udp = socket.socket(type=socket.SOCK_DGRAM)
    udp.bind((LOOPBACK, port))
    udp.setblocking(False)
    return udp


class Guest:
    def __init__(self, address, name=None):
        self.udp, self.name, self.done, self.waited_for = bound(), name, False, False
        self.place = [0.0, 0.0, 0.0]  # x, y and the body's direction.
        self.udp.connect(address)

    def say(self, text):
        message = text.encode() + b"\0"
        for start in range(0, len(message), DATAGRAM):
            self.udp.send(message[start : start + DATAGRAM])


def spelt(name, value):
    value = {"true": "1", "false": "0"}.get(value, value)
    return f"({name} {value})" if re.fullmatch(r"[-\d.]+", value) else f'({name} "{value}")'


def serve(options):
    try:
        doors = [bound(int(options[name])) for name in ("port", "coach_port", "olcoach_port")]
    except OSError as error:
        sys.exit(f"Error initializing sockets: {error}")
    if os.environ.get("STAND_IN") == "mute":
        time.sleep(60)
    players, trainers, teams, numbers, cycle = [], [], [], [0, 0], 0
    ball, settings = [0.0, 0.0], "".join(spelt(*pair) for pair in sorted(options.items()))

    def admit(door, text, address):
        if door is doors[1]:
            trainers.append(guest := Guest(address))
            for reply in (
                "init ok",
                f"server_param {settings}",
                "player_param (player_types 0)",
            ):
                guest.say(f"({reply})")
        elif door is doors[0]:
            teams.extend({team := text.split()[1]} - set(teams))
            numbers[side := teams.index(team)] += 1
            players.append(guest := Guest(address, f"{'lr'[side]} {numbers[side]}"))
            guest.say(f"(init {guest.name} before_kick_off)")

    def obey(guest, text):
        guest.done |= "(done)" in text
        if found := re.match(r"\(move \((?:ball|player (\S+) (\d+))\) ([^)]*)", text):
            name = found[1] and f"{'lr'[teams.index(found[1])]} {found[2]}"
            place = next((it.place for it in players if it.name == name), ball)
            place[:] = map(float, found[3].split()[: len(place)])
        if guest.name is None and not text.startswith("(done"):
            guest.say(f"(ok {text[1:]}")
            guest.waited_for |= text.startswith("(eye on")
        elif text.startswith("(bye"):
            players.remove(guest)
        elif dash := re.search(r"\(dash ([^ )]+)", text):
            guest.place[0] += float(dash[1]) / 100

    while True:
        state = " ".join(PLAYER.format(it.name, *it.place) for it in players)
        for guest in players:
            guest.say(BODY.format(cycle))
            guest.say(FULLSTATE.format(cycle, *ball, state))
        awaited = [*players, *(it for it in trainers if it.waited_for)]
        for guest in awaited:
            guest.done = False
            guest.say("(think)")
        deadline = time.monotonic() + (WAIT if awaited else 0.01)
        while time.monotonic() < deadline:
            guests = {it.udp: it for it in players + trainers}
            for udp in select.select([*guests, *doors], [], [], 0.01)[0]:
                while select.select([udp], [], [], 0)[0]:
                    data, address = udp.recvfrom(8192)
                    text = data.decode().rstrip("\0")
                    obey(guests[udp], text) if udp in guests else admit(udp, text, address)
            if awaited and all(it.done for it in awaited):
                break
        cycle += 1


def play(port, init="(init Guests (version 18))"):
    """Dash in every cycle, and give up on a server that is silent for 0.3 s of our own running."""
    udp, silence = bound(), 0
    udp.sendto(f"{init}\0".encode(), (LOOPBACK, int(port)))
    heard = False
    while silence < 30:
        if select.select([udp], [], [], 0.01)[0]:
            data, address = udp.recvfrom(8192)
            heard, silence = True, 0
            if data.startswith(b"(think"):
                print("thinking", flush=True)
                while os.environ.get("STAND_IN") == "chatter":
                    udp.sendto(b"(turn 1)\0", address)
                    time.sleep(0.001)
                udp.sendto(b'(dash 100)(done)(say "(bye)")\0', address)
        else:
            silence += heard and os.environ.get("STAND_IN") == "impatient"


if __name__ == "__main__":
    if sys.argv[1] == "player":
        play(*sys.argv[2:])
        sys.exit()
    print("rcssserver-19 stand-in", flush=True)
    conf = Path(os.environ["RCSS_CONF_DIR"], "server.conf")
    words = [*(conf.read_text().split() if conf.exists() else []), *sys.argv[1:]]
    options = DEFAULTS | dict(word.removeprefix("server::").split("=") for word in words)
    if "nonsense" in options:
        sys.exit("Unknown parameter 'nonsense'" + 1000 * "\n\tcurrent value: 0")
    serve(options)
