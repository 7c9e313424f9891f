"""What a player without fullstate knows of the match from the referee's words."""

import re

from soccer_envs.server.protocol import SIDES
from soccer_envs.sim.modes import parse_mode
from soccer_envs.sim.vision.senses import Senses, roster_place
from soccer_envs.sim.world import LEFT, Mode


def hear(word: str, senses: Senses) -> None:
    """Follow one of the referee's words. Those that change nothing that we know are passed over."""
    if card := re.fullmatch(r"red_card_([lr])_([1-9]|1[01])", word):
        senses.absent[roster_place(SIDES[card[1].encode()], int(card[2]))] = 1
    if word.startswith("penalty_setup"):  # The team takes no part in a shoot-out.
        word = "time_over"
    called = parse_mode(re.sub("^(illegal_defense|foul_push)", "foul_charge", word))
    if called is None:
        return
    mode, side = called
    held = senses.mode == Mode.GOALIE_CATCH_BALL and senses.mode_side == side
    if not (held and mode == Mode.FREE_KICK):  # That free kick is the catch's own.
        senses.mode, senses.mode_side = mode, side
    if mode == Mode.GOAL and (score := re.search(r"_(\d{1,9})$", word)):
        setattr(senses, "left_score" if side == LEFT else "right_score", int(score[1]))
