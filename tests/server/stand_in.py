"""A stand-in for rcssserver, or with `player` as its first argument for an outside program.

It keeps the server's synch-mode habits: a port for each client, `(think)` to the trainer last, and
a limited wait. Its whole physics is that a dash moves a player along x by a hundredth of its power.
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
WAIT = float(os.environ.get("STAND_IN_WAIT", 1.25))
BODY = (
    "(sense_body {} (view_mode high normal) (stamina 8000 1 130600) (tackle (expires 0) (count 0)) "
    "(collision none) (foul (charged 0) (card none)))"
)


def bound(port=0):
    udp = socket.socket(type=socket.SOCK_DGRAM)
    udp.bind((LOOPBACK, port))
    udp.setblocking(False)
    return udp


class Guest:
    def __init__(self, address, name=None):
        self.udp, self.name, self.x, self.done, self.waited_for = bound(), name, 0.0, False, False
        self.udp.connect(address)

    def say(self, text):
        self.udp.send(text.encode() + b"\0")


def serve(options):
    doors = [
        bound(int(options[f"server::{name}"])) for name in ("port", "coach_port", "olcoach_port")
    ]
    if os.environ.get("STAND_IN") == "mute":
        time.sleep(60)
    players, trainers, teams, numbers, cycle = [], [], [], [0, 0], 0

    def admit(door, text, address):
        if door is doors[1]:
            trainers.append(guest := Guest(address))
            for reply in (
                "init ok",
                "server_param (synch_mode 1)",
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
        if guest.name is None and not text.startswith("(done"):
            guest.say(f"(ok {text[1:]}")
            guest.waited_for |= text.startswith("(eye on")
        elif text.startswith("(bye"):
            players.remove(guest)
        elif dash := re.search(r"\(dash ([^ )]+)", text):
            guest.x += float(dash[1]) / 100

    while True:
        state = " ".join(
            f"((p {it.name} 0) {it.x} 0 0 0 0 0 (focus_point 0 0) (stamina 8000 1 1 130600))"
            for it in players
        )
        for guest in players:
            guest.say(BODY.format(cycle))
            guest.say(f"(fullstate {cycle} (pmode play_on) (score 0 0) ((b) 0 0 0 0) {state})")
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


def play(port, *flags):
    """Dash in every cycle, and give up on a server that is silent for 0.3 s of our own running."""
    udp, silence = bound(), 0
    udp.sendto(f"(init Guests (version 18){''.join(flags)})\0".encode(), (LOOPBACK, int(port)))
    heard = False
    while silence < 30:
        if select.select([udp], [], [], 0.01)[0]:
            data, address = udp.recvfrom(8192)
            heard, silence = True, 0
            if data.startswith(b"(think"):
                print("thinking", flush=True)
                udp.sendto(b'(dash 100)(done)(say "(bye)")\0', address)
        else:
            silence += heard and os.environ.get("STAND_IN") == "impatient"


if __name__ == "__main__":
    if sys.argv[1] == "player":
        play(*sys.argv[2:])
        sys.exit()
    print("options:", *sys.argv[1:], os.environ["LC_ALL"], os.environ["RCSS_CONF_DIR"], flush=True)
    marker = Path(os.environ.get("STAND_IN_BUSY_UNLESS", "/"))
    if not marker.exists():
        marker.touch()
        sys.exit("Error initializing sockets: port=1. Address already in use")
    if os.environ.get("STAND_IN") == "refuse":
        sys.exit("Unknown parameter")
    serve(dict(word.split("=") for word in sys.argv[1:]))
