import gzip
import json
import math
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mangling import mangled
from soccer_envs.server import ServerError, protocol
from soccer_envs.server.hearing import hear
from soccer_envs.server.sight import read_body, read_sight
from soccer_envs.sim.commands import Command, Kind, View, dash_command, turn_command
from soccer_envs.sim.modes import mode_word
from soccer_envs.sim.params import SERVER_PARAMS, make_params, params_from_server
from soccer_envs.sim.records import check_records, new_records
from soccer_envs.sim.vision.senses import Senses, roster_place
from soccer_envs.sim.world import LEFT, RIGHT, Mode

RECORDINGS = Path(__file__).parents[1] / "recordings"
quick = settings(derandomize=True, deadline=None, max_examples=100, database=None)


def rows(name):
    with gzip.open(RECORDINGS / f"{name}.jsonl.gz", "rt") as lines:
        return [json.loads(line) for line in lines][1:]


WIRE = rows("wire_session")


def datagrams(start, client=None):
    chosen = [row for row in WIRE if client in (None, row["client"])]
    found = [row["data"].encode() for row in chosen if row["data"].startswith(start)]
    assert found
    return found


def test_fullstate_and_sense_body_give_the_recorded_truth():
    latest, compared = {}, 0
    for row in WIRE:
        latest[row["client"], row["data"].split()[0]] = row["data"].encode()
        if "truth" not in row:
            continue
        truth, state = row["truth"], protocol.read_fullstate(latest[row["client"], "(fullstate"])
        assert (state.time, state.mode) == (truth["time"], truth["mode"])
        assert state.ball == tuple(truth["ball"][name] for name in ("x", "y", "vx", "vy"))
        assert len(state.players) == len(truth["players"])
        fields = ["x", "y", "vx", "vy", "body", "neck", "stamina", "effort", "recovery", "capacity"]
        for name, player in truth["players"].items():
            found = state.players[LEFT if name[0] == "l" else RIGHT, int(name[1:])]
            assert found[1:] == tuple(player[field] for field in fields)
        felt = protocol.read_condition(latest[row["client"], "(sense_body"])
        assert felt.tackle == truth["players"][row["client"]]["tackle"]
        compared += 1
    assert compared > 10


def test_no_player_of_a_fullstate_is_skipped():
    for message in datagrams("(fullstate"):  # Some point, tackle or have another type.
        assert len(protocol.read_fullstate(message).players) == message.count(b"((p ")


def test_small_and_negative_numbers_and_cards():
    state = protocol.read_fullstate(
        b"(fullstate 7 (pmode goal_l) (score 2 1) ((b) -0 6e-08 1 -2.5) "
        b"((p r 11 g 17) 1 2 3 4 -180 90 10 20 (focus_point 0 0) (stamina 5 0.6 0.5 0) t y))\0"
    )
    assert state[:4] == (7, "goal_l", (2, 1), (0.0, 6e-8, 1.0, -2.5))
    assert state.players == {(RIGHT, 11): (17, 1, 2, 3, 4, -180, 90, 5, 0.6, 0.5, 0)}
    felt = protocol.read_condition(
        b"(sense_body 7 (view_mode high wide) (stamina 1 1 1) (tackle (expires 3) (count 1)) "
        b"(collision (ball)(post)) (foul (charged 4) (card yellow)) (focus_point 0 0))\0"
    )
    assert felt == (View.WIDE, 3, 4, True, False, True, True)


def test_the_servers_defaults_are_the_simulators():
    told = protocol.read_settings(datagrams("(server_param")[0])
    types = map(protocol.read_settings, datagrams("(player_type", "trainer"))
    params, defaults = params_from_server(told, types), make_params()
    unlike = {name for name in SERVER_PARAMS if params[name] != defaults[name]}
    assert unlike == {"half_time", "kick_off_wait"}
    assert params.types[0] == defaults.types[0]
    assert told["landmark_file"] == "~/.rcssserver-landmark.xml"


def test_look_init_and_referee():
    look = protocol.read_look(datagrams("(ok look 5")[0])
    assert look == {
        None: (50, 0, 1, 0),
        ("Left", 1): (-50, 0, 0, 0),
        ("Left", 2): (46, 1, 0, 0),
        ("Right", 1): (48, -4, 0, 0),
    }
    sent = datagrams("(init Left", "l1")[0]
    assert protocol.write_init("Left", goalie=True) + b"\0" == sent
    assert protocol.read_init(sent) == ("Left", 19, True)
    assert protocol.read_init(b"(dash 100)\0") is None
    assert protocol.read_referee(datagrams("(", "l1"))[:2] == ["kick_off_l", "play_on"]


@pytest.mark.parametrize("name", ["", "a b", "x)(bye", "é", "a" * 16, "a\n"])
def test_a_team_name_stays_a_name(name):
    with pytest.raises(ValueError, match="team's name"):
        protocol.write_init(name)


ARGUMENTS = {"DASH": 2, "TURN": 1, "KICK": 2, "TACKLE": 1, "FOUL": 1, "CATCH": 1, "MOVE": 2}
numbers = st.floats(allow_nan=False)
commands = st.builds(Command, st.sampled_from(Kind), *[numbers] * 5, st.sampled_from(View))
# The server's scanner: it takes neither `10.` nor `inf`.
NUMBER = re.compile(rb"-?\d+(\.\d+)?(e[-+]\d+)?")


@quick
@given(commands)
def test_any_command_is_well_formed_and_reads_back(command):
    text = protocol.write_command(command)
    for word in re.findall(rb" ([^ ()]+)", text):
        assert NUMBER.fullmatch(word) or word in (b"on", b"narrow", b"normal", b"wide")
    again = protocol.read_command(protocol.split_commands(text + b"(done)\0"))
    assert (again.kind, again.view_width) == (command.kind, command.view_width)
    used = {Kind.TWO_LEGS: (1, 2, 3, 4), Kind.RIGHT_LEG: (3, 4)}.get(
        command.kind, range(1, 1 + ARGUMENTS.get(command.kind.name, 0))
    )
    for index in (*used, 5):
        assert again[index] == pytest.approx(max(-1e6, min(1e6, command[index])), rel=1e-8)


def test_nan_is_refused():
    with pytest.raises(ValueError, match="NaN"):
        protocol.write_command(dash_command(math.nan))


def test_only_the_first_body_command_counts_and_speech_is_no_command():
    given = protocol.split_commands(b'(say "(kick 1)")(turn 5)(dash 9)(turn_neck 1)(turn_neck 2)\0')
    assert protocol.read_command(given) == turn_command(5)._replace(neck=1.0)


@quick
@given(st.binary(max_size=60) | st.text('() "lrdash10e.-', max_size=60).map(str.encode))
def test_noise_is_refused_or_read_but_never_crashes(datagram):
    assert all(map(math.isfinite, protocol.read_command(protocol.split_commands(datagram))))
    for read in (protocol.read_fullstate, protocol.read_condition):
        with pytest.raises(ServerError):
            read(datagram)


def fullstate_numbers(message, senses):
    state = protocol.read_fullstate(message)
    assert len(state.players) == message.count(b"((p ")
    assert all(numbers[0] in range(18) for numbers in state.players.values())
    return [*state.ball, *(number for each in state.players.values() for number in each)]


def sensed(read, *arguments):
    return lambda message, senses: read(message.decode(errors="replace"), senses, *arguments)


def unchecked(read):
    """For a reader whose numbers reach no kernel, or are checked on their way to one."""
    return lambda message, _: read(message) and None


READERS = {
    "fullstate": ("(fullstate", fullstate_numbers),
    "condition": ("(sense_body", lambda message, _: protocol.read_condition(message)),
    "body": ("(sense_body", sensed(read_body)),
    "sight": ("(see ", sensed(read_sight, "Left", LEFT)),
    "settings": ("(player_type", unchecked(protocol.read_settings)),
    "look": ("(ok look", unchecked(protocol.read_look)),
    "init": ("(init Left", unchecked(protocol.read_init)),
}


@pytest.mark.parametrize("reader", READERS)
def test_a_mangled_message_gives_sound_values_or_our_own_error(reader):
    (start, read), senses, accepted = READERS[reader], new_records(Senses, 1), 0
    senses["view_width"] = View.NORMAL
    for message in mangled(max(datagrams(start), key=len), 300):
        with suppress(ServerError):
            assert all(abs(number) < 1e15 for number in read(message, senses[0]) or ())
            accepted += 1
            if reader in ("body", "sight"):
                check_records(Senses, senses)
    assert accepted


@pytest.mark.parametrize("reader", ["fullstate", "sight", "settings"])
def test_a_message_that_is_cut_short_is_never_taken_for_a_shorter_one(reader):
    start, read = READERS[reader]
    message, senses = max(datagrams(start), key=len), new_records(Senses, 1)[0]
    for end in range(len(message) - 1):
        with pytest.raises(ServerError, match="Cannot read this"):
            read(message[:end], senses)


def test_odd_words_of_the_referee_change_nothing_that_they_should_not():
    senses = new_records(Senses, 1)[0]
    for word in ("red_card_l_0", "red_card_r_12", "goal_l_99999999999"):
        hear(word, senses)
    assert not senses.absent.any() and senses.left_score == 0


@pytest.mark.parametrize("name", ["exact_referee_rules", "exact_referee_out"])
def test_the_referees_words_tell_the_mode_and_the_score(name):
    senses = new_records(Senses, 1)[0]
    for row in rows(name):
        if row["reset"]:
            senses.mode = Mode.PLAY_ON
            hear(row["before"]["mode"], senses)
            senses.left_score, senses.right_score = row["before"]["score"]
        for word in row["referee"]:
            hear(word, senses)
        assert mode_word(senses.mode, senses.mode_side) == row["after"]["mode"]
        assert [senses.left_score, senses.right_score] == row["after"]["score"]


def test_a_red_card_is_heard():
    senses = new_records(Senses, 1)[0]
    for word in ("yellow_card_l_3", "red_card_r_10"):
        hear(word, senses)
    assert senses.absent.nonzero()[0].tolist() == [roster_place(RIGHT, 10)]
