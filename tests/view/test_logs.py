import gzip
import re
import shutil
import subprocess
import warnings
import zlib
from dataclasses import replace

import numpy as np
import pytest

from mangling import mangled
from soccer_envs.view import State, read_log, save
from soccer_envs.view.logs import reading
from soccer_envs.view.logs.writing import log_lines
from soccer_envs.view.replay import check_frames
from view_samples import as_json, random_match, server_log

pytestmark = pytest.mark.filterwarnings("error")

MATCH = random_match()
TEXTS = {"text": "\n".join(log_lines(MATCH)) + "\n", "json": as_json(MATCH)}
both_notations = pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "game.log"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_log(path)

    return read


def show_lines(text):
    return [n for n, line in enumerate(text.split("\n"), 1) if "show" in line[:8]]


@pytest.mark.parametrize(
    ("name", "shows", "cycles", "score"),
    [
        ("match", 6949, 6000, [4, 6]),
        ("short_v5", 689, 600, [0, 0]),
        ("short_json", 709, 600, [0, 1]),
    ],
)
def test_the_servers_own_logs(name, shows, cycles, score):
    log = server_log(name)
    assert (len(log), log.time[-1], log.score[-1].tolist()) == (shows, cycles, score)
    assert (log.mode[0], log.mode[-1], log.cut_off) == ("kick_off_l", "time_over", None)
    assert log.teams == ("HELIOS_A", "HELIOS_B")
    assert np.flatnonzero(log.players["state"][0] & State.GOALIE).tolist() == [0, 11]
    # A fresh player has the full effort of its type, which ties the shows to the types.
    first = log.players[0]
    assert first["effort"] == pytest.approx(log.params.types["effort_max"][first["type"]])
    assert len(set(first["effort"])) > 5


def test_version_5_with_an_arm_attention_and_a_shoot_out(read):
    absent = [f"{side} {unum}" for side in "lr" for unum in range(1, 12)][1:]
    rest = "".join(f" (({each}) 0 0 0 0 0 0 0 0 (v h 90) (s 0 0 0 0) (c 0))" for each in absent)
    log = read(
        'ULG5\n(server_param (coach_msg_file "a (b)")(ball_decay 0.9)(half_time -1))\n'
        "(player_type (id 3)(player_decay 0.45))\n(playmode 7 penalty_taken_l)\n"
        "(team 7 A null 2 2 1 0 0 1)\n(show 7 ((b) 1.5 -2 1e-04 0) ((l 1) 3 0x4000b -49 0.5 0.1 "
        f"-0.2 15 -90 3.5 4 (v h 60) (s 7000 0.9 0.8 1234) (f r 2) (c 1 2 3)){rest})\n"
        '(msg 7 1 "(result 202601010000 A_2-vs-null)")\n'
    )
    assert log.ball.tolist() == [(1.5, -2, 1e-4, 0)]
    expected = (-49, 0.5, 0.1, -0.2, 15, -90, 60, 7000, 0.9, 0.8, 1234, 1, 1, 3, 0x4000B)
    assert log.players[0, 0].tolist() == expected
    assert (log.teams, log.mode[0]) == (("A", "Right"), "penalty_taken_l")
    assert (log.params.ball_decay, log.params.types[3].player_decay) == (0.9, 0.45)


@pytest.mark.parametrize("name", ["game.rcg", "game.rcg.gz"])
def test_a_saved_log_reads_back(tmp_path, name):
    match = random_match(300, seed=1)
    save(match, tmp_path / name)
    log = read_log(tmp_path / name)
    assert (log.frames == match.frames).all()
    assert (log.params, log.teams) == (match.params, match.teams)
    assert (tmp_path / name).read_bytes().startswith(b"\x1f\x8b" if "gz" in name else b"ULG6\n")


@pytest.mark.skipif(not shutil.which("rcg2txt"), reason="needs librcsc's rcg2txt on PATH")
def test_the_leagues_parser_opens_a_saved_log(tmp_path):
    save(MATCH, tmp_path / "game.rcg")
    run = subprocess.run(["rcg2txt", tmp_path / "game.rcg"], capture_output=True, text=True)
    shows = [line for line in run.stdout.splitlines() if line.startswith("(Info")]
    assert (run.returncode, len(shows), len(run.stderr.splitlines())) == (0, len(MATCH), 1)
    assert shows[-1].startswith("(Info (state 12 goal_r 0 1)")
    ball = shows[-1].split("(ball ")[1].split(")")[0].split()
    assert list(map(float, ball)) == pytest.approx(MATCH.ball[-1].tolist(), abs=1e-3)


@both_notations
@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: gzip.compress(text.encode()),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: "\n \n" + text.replace("\n", " \n\n"),
        str.rstrip,
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\r"),
    ],
    ids=["plain", "gzip", "windows", "blank lines", "no last newline", "powershell", "cr"],
)
def test_a_log_as_users_save_it(read, text, saved):
    log = read(saved(text))
    assert (log.frames == MATCH.frames).all()
    assert (log.teams, log.params.ball_decay, log.cut_off) == (MATCH.teams, 0.9, None)


def test_json_in_any_layout(read):
    assert (read(as_json(MATCH, indent=2, sort_keys=True)).frames == MATCH.frames).all()


@both_notations
def test_a_cut_anywhere_gives_the_whole_frames(read, text):
    lines = text.split("\n")
    ends = [len("\n".join(lines[:n]).rstrip(",")) for n in show_lines(text)]
    cuts = [
        *np.random.default_rng(0).integers(ends[0], ends[-1], 15),
        *range(ends[0] + 1, ends[0] + 90),
        *range(ends[1] - 4, ends[1] + 1),
    ]
    for cut in [*cuts, len(text) - 3]:
        with pytest.warns(UserWarning, match="game.log is cut off"):
            log = read(text[:cut])
        whole = sum(end <= cut for end in ends)
        assert len(log) == whole
        assert (log.frames == MATCH.frames[:whole]).all()
        line = text[:cut].rstrip().count("\n") + 1
        assert f"line {line}, after {whole} whole frames" in log.cut_off


@both_notations
def test_a_cut_gzip_stream_gives_all_that_it_holds(read, text):
    packed = gzip.compress(text.encode())
    for cut in (len(packed) // 2, len(packed) - 3):
        held = zlib.decompressobj(31).decompress(packed[:cut]).count(b"\n")
        with pytest.warns(UserWarning, match="cut off"):
            assert len(read(packed[:cut])) == sum(n <= held for n in show_lines(text))


@both_notations
@pytest.mark.parametrize(
    "spoil",
    [
        lambda line: line[:500],
        lambda line: line[:500] + line[900:],
        lambda line: "hello",
        lambda line: line.replace("8000", "8o00", 1),
        lambda line: line.replace("8000", "NaN", 1),
        lambda line: line.replace("8000", "1e999", 1),
        lambda line: line.replace("8000", "1e300", 1),
        lambda line: line.replace("8000", "", 1),
        lambda line: line.replace(" (v h", " 5 (v h", 1).replace('"x":', '"x":1:2:', 1),
        lambda line: line.replace("(l 2) ", "(l 2) 9").replace('"type":', '"type":9'),
        lambda line: line.replace("(l 2)", "(l 3)").replace('"unum":2', '"unum":3'),
    ],
)
def test_damage_in_the_middle_names_the_line(read, text, spoil):
    lines, number = text.split("\n"), show_lines(text)[4]
    lines[number - 1] = spoil(lines[number - 1])
    with pytest.raises(ValueError, match=rf"game.log, line {number}: "):
        read("\n".join(lines))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "line 1: the file is empty"),
        ("ULG6 (playmode 0 play_on)\n", "line 1: this is not a game log"),
        (TEXTS["text"].replace("ULG6", "\nULG6\n# Ours"), "line 3: this is not an entry"),
        ("ULG6\n\n(show 1 " + "0 " * 50_000, "line 3: .*more than 100,000 characters"),
        ('[\n{"msg": [' + "[]," * 50_000, "line 2: .*more than 100,000 characters"),
        ('[\n{"msg": ' + "[" * 16 + "]" * 16 + "}]", "line 2: .*deeper than 16"),
        ('[\n{"msg": ' + "[" * 100_000, "line 2: .*(deeper than 16|100,000 characters)"),
        ('[{"show": 3}]', "a show entry is not laid out"),
        (TEXTS["text"].replace(" Us ", " U\x1b[2Js "), "is not a team's name"),
        ("\ntime,x\n", "line 2: this is not a game log"),
        ("[1, 2]", "not a game log"),
        ('[{"a": 1}]', "has no entry 'a'"),
        ("ULG4\n", "unsupported version"),
        (b"ULG\x03\x00\x01", "unsupported version"),
        ("ULG6\n(server_param (ball_de", "ends before its first frame"),
        (TEXTS["text"].replace("(ball_decay 0.9)", "(ball_decay 7)"), "line 2: ball_decay must"),
        (TEXTS["json"] * 2, "more after the end"),
        (gzip.compress(TEXTS["text"].encode())[:-8] + bytes(8), "gzip stream is damaged"),
    ],
    ids=lambda value: "",
)
def test_what_is_no_readable_log(read, content, message):
    with pytest.raises(ValueError, match=f"game.log, .*{message}"):
        read(content)


def test_a_folder_is_named(tmp_path):
    with pytest.raises(OSError, match=tmp_path.name):
        read_log(tmp_path)


# What Python or NumPy would say, were a fault to get past the reader's own words.
FOREIGN = re.compile(r"object (is|has)|argument|literal|convert|dtype|reshape|index|indices|Python")


@pytest.mark.parametrize("notation", TEXTS)
def test_any_mangling_gives_sound_frames_or_a_clear_error(read, notation):
    lines = TEXTS[notation].split("\n")
    first = show_lines(TEXTS[notation])[0]
    kept = [*lines[:2], *lines[max(2, first - 4) : first], *lines[-3:]]  # Each kind of entry.
    kept[1] = re.sub(r"(?<=\(ball_decay 0.9\)).*", ")", kept[1])
    clean, refused = "\n".join(kept).encode(), []
    assert read(clean).cut_off is None
    for content in mangled(clean, 200):
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", ".*is cut off")
                log = read(content)
        except ValueError as error:
            place, problem = str(error).split(": ", 1)
            assert re.search(r"game.log, line \d+$", place) and not FOREIGN.search(problem)
            refused.append(True)
        else:
            check_frames(log.frames)
            assert log.cut_off or len(log) == len(show_lines(clean.decode()))
            refused.append(False)
    assert 0.4 < np.mean(refused) < 1.0


def test_saving_does_not_make_a_cut_log_whole(read, tmp_path):
    with pytest.warns(UserWarning, match="cut off"):
        log = read(TEXTS["text"][:-5000])
    save(log[:3], tmp_path / "part.rcg")
    assert read_log(tmp_path / "part.rcg").cut_off is None
    save(log, tmp_path / "all.rcg")
    with pytest.warns(UserWarning, match="all.rcg is cut off"):
        assert len(read_log(tmp_path / "all.rcg")) == len(log)


def test_any_name_that_the_server_allows_is_saved(tmp_path):
    save(replace(MATCH, teams=("C++.Team@2D", "a/b[1]")), tmp_path / "game.rcg")
    assert read_log(tmp_path / "game.rcg").teams == ("C++.Team@2D", "a/b[1]")


@pytest.mark.parametrize(("field", "value"), [("mode", "a)\n(show"), ("ball", np.nan)])
def test_frames_that_would_not_read_back_are_not_saved(tmp_path, field, value):
    match = random_match()
    match.frames[field][3] = value
    with pytest.raises(ValueError, match=r"not a play mode|x must be"):
        save(match, tmp_path / "game.rcg")
    assert not list(tmp_path.iterdir())


@both_notations
def test_the_limit_on_entries(read, text, monkeypatch):
    monkeypatch.setattr("soccer_envs.view.logs.assembly.MAX_ENTRIES", 30)
    with pytest.raises(ValueError, match=r"line 3[12]: there are more than 30 entries"):
        read(text)


def test_the_limit_is_on_the_unpacked_size(read, monkeypatch):
    monkeypatch.setattr(reading, "MAX_BYTES", 2**20)
    with pytest.raises(ValueError, match="more than 1 MB"):
        read(gzip.compress(TEXTS["text"].encode() + b"\n" * 2**20))


@pytest.mark.parametrize(
    "name", ["two words", "a)\n(show", 'a"b', "", "null", "x" * 16, "né", "a\n"]
)
def test_a_name_that_a_log_cannot_hold_leaves_the_old_file(tmp_path, name):
    (path := tmp_path / "game.rcg").write_text("old")
    with pytest.raises(ValueError, match="team's name"):
        save(replace(MATCH, teams=("Us", name)), path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])
