import base64
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace

import imageio.v3 as iio
import imageio_ffmpeg
import numpy as np
import pygame
import pytest

from soccer_envs.runner import Runner
from soccer_envs.view import Camera, State, Viewer, empty_pitch, picture, save, trails, watch
from soccer_envs.view.painting import GOALIE_SHIRTS, RED, SHIRTS, YELLOW
from soccer_envs.view.saving import ENDINGS
from soccer_envs.view.window import Window
from view_samples import random_match, scene

METRE = 1120 / 115
UNSEEN = """
import gymnasium.utils.env_checker, sys
env = gymnasium.make("soccer_envs:Soccer/Hassle-v0")
gymnasium.utils.env_checker.check_env(env.unwrapped)

from soccer_envs.view import __main__ as command, record, save
save(record(env, lambda observation: 0, seed=0, max_frames=3), sys.argv[1], width=160)
sys.argv[1] = "hassle"
command.main()
"""


def where(pixels, colour):
    """The pitch coordinates of the pixels of one colour, in the default view of the whole pitch."""
    rows, columns = np.nonzero((pixels[48:] == colour).all(axis=-1))
    return np.stack([columns + 0.5 - 560, rows + 0.5 - 376], axis=-1) / METRE


def one_player(slot=3, state=0, **fields):
    replay = scene()
    for name, value in {"x": 20, "y": -15, "state": State.PRESENT | state, **fields}.items():
        replay.players[name][0, slot] = value
    return picture(replay, 0)


@pytest.mark.parametrize(
    ("slot", "state", "colour"),
    [(3, 0, SHIRTS[1]), (14, 0, SHIRTS[-1]), (0, State.GOALIE, GOALIE_SHIRTS[1])],
)
def test_a_player_stands_in_its_place_and_colour(slot, state, colour):
    assert where(one_player(slot, state), colour).mean(axis=0) == pytest.approx((20, -15), abs=0.3)


@pytest.mark.parametrize("body", [0, 90, -135])
def test_a_player_points_along_its_body(body):
    offsets = where(one_player(body=body), SHIRTS[1]) - (20, -15)
    x, y = offsets[np.hypot(*offsets.T).argmax()]
    assert np.degrees(np.arctan2(y, x)) == pytest.approx(body, abs=12)


def test_cards_and_tiredness_show():
    assert not len(where(one_player(), YELLOW)) + len(where(one_player(), RED))
    assert len(where(one_player(state=State.YELLOW_CARD), YELLOW)) > 40
    assert len(where(one_player(state=State.RED_CARD), RED)) > 40
    assert len(where(one_player(stamina=2000), RED)) > 5
    looks = [0, State.KICK, State.TACKLE, State.CHARGED]
    assert len({one_player(state=state).tobytes() for state in looks}) == len(looks)


def test_the_lines_are_where_the_laws_put_them():
    chalk = where(picture(scene(), 0), (226, 240, 228))
    on_lines = [
        (52.5, 30),
        (10, 34),
        (0, 20),
        (36, 15),
        (44, 20.16),
        (47, 5),
        (50, 9.16),
        (41.5, 0),
    ]
    on_lines += [(9.15, 0), (32.35, 0), (54, 7.01)]
    for spot in np.concatenate([on_lines, np.negative(on_lines)]):
        assert np.hypot(*(chalk - spot).T).min() < 0.15, spot
    assert np.hypot(*(chalk - (41.5, 9.15)).T).min() > 3  # The arc stops at the penalty area.


def test_the_caption_follows_the_match():
    replay = scene(4)
    replay.time[:], replay.score[1], replay.mode[2], replay.time[3] = 1, (1, 0), "kick_in_l", 2
    assert len({picture(replay, index)[:48].tobytes() for index in range(4)}) == 4


def test_odd_names_and_things_far_away_are_drawn():
    replay = replace(random_match(), teams=("a\0b\n%s" * 99, ""))
    replay.players["x"][0, 0] = replay.ball["vx"][0] = 1e30
    assert picture(replay, 0, width=320, camera=Camera(50, 30, 5)).shape == (228, 320, 3)


def test_overlays_draw_in_pitch_coordinates():
    def mark(canvas, frame):
        canvas.circle((-20, 10), 2.0, (1, 2, 3))
        canvas.arrow((10, 20), (30, 20), (4, 5, 6))
        canvas.text((0, -20), f"cycle {frame.time}", (7, 8, 9), size=40)

    pixels = picture(scene(), 0, overlays=[mark])
    assert where(pixels, (1, 2, 3)).mean(axis=0) == pytest.approx((-20, 10), abs=0.15)
    assert len(where(pixels, (1, 2, 3))) / METRE**2 == pytest.approx(4 * np.pi, rel=0.15)
    assert where(pixels, (4, 5, 6)).max(axis=0)[0] == pytest.approx(30, abs=0.2)
    assert where(pixels, (7, 8, 9)).mean(axis=0) == pytest.approx((0, -20), abs=0.8)


def test_each_empty_pitch_is_ones_own_and_shows_in_a_notebook():
    canvas = empty_pitch()
    canvas.circle((-20, 10), 2.0, (1, 2, 3))
    shown = iio.imread(canvas._repr_png_())
    assert where(shown, (1, 2, 3)).mean(axis=0) == pytest.approx((-20, 10), abs=0.15)
    assert not len(where(empty_pitch().pixels, (1, 2, 3)))


def test_a_notebook_shows_the_start_of_a_replay_and_its_names_as_text(monkeypatch):
    monkeypatch.setattr("soccer_envs.view.saving.PREVIEW_FRAMES", 3)
    page = replace(random_match(5), teams=('"><b>', "Them"))._repr_html_()
    film = base64.b64decode(re.search('base64,(.*?)"', page)[1])
    assert len(iio.imread(film, extension=".gif")) == 3
    assert "&quot;&gt;&lt;b&gt; v Them: 5 frames, of which the first 3" in page
    assert "<b>" not in page


def test_trails_reach_back_as_far_as_asked():
    replay = scene(30)
    replay.players["state"][:, 0], replay.players["x"][:, 0] = State.PRESENT, np.arange(30)
    pixels = picture(replay, -1, overlays=[trails(replay, 10)])
    assert where(pixels, SHIRTS[1]).min(axis=0)[0] == pytest.approx(19, abs=0.2)


def test_the_camera_keeps_a_duel_close_and_in_view():
    runner = Runner("hassle", 2, agents=())
    viewer, seen = Viewer("rgb_array", runner.task), []
    viewer.overlays.append(lambda canvas, frame: seen.append((canvas, frame)))
    viewer.width = 280
    runner.reset(seed=0)
    while not runner.games["outcome"].any():
        runner.step(np.zeros((2, 0), int))
        for game in runner.games:
            viewer.render(game, runner.setups[0].params)
    assert len(seen) > 10
    for canvas, frame in seen:
        assert canvas.camera.span <= 34
        for thing in (frame.ball, frame.players[1], frame.players[21]):
            x, y = canvas.pixel((thing.x, thing.y))
            assert 0 < x < 280 and canvas.top < y < 200


def test_pictures_survive_another_user_quitting_pygame():
    replay = scene(2)
    replay.time[:] = 4321, 4322
    window = Window("test")
    window.show(picture(replay, 0), 50)
    pygame.quit()
    window.show(picture(replay, 1), 50)
    assert not window.is_closed
    window.close()


def test_keys_steer_the_playback_and_close_it():
    keys = [None, pygame.K_SPACE, None, pygame.K_LEFT, pygame.K_UP, pygame.K_ESCAPE]
    times = []

    def press(canvas, frame):
        times.append(frame.time)
        if key := keys.pop(0):
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key))

    watch(scene(20), fps=50, width=160, overlays=[press])
    assert times == [1, 2, 2, 2, 1, 20]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_all_works_but_a_window(tmp_path):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    hidden += ("PYGAME_HIDE_SUPPORT_PROMPT",)
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-c", UNSEEN, tmp_path / "film.mp4"]
    run = subprocess.run(command, env=env, capture_output=True, text=True)
    assert (run.returncode, run.stdout) == (1, "") and "Traceback" not in run.stderr
    assert re.search("(?s)UserWarning: .*no display.*Error: There is no display", run.stderr)
    assert imageio_ffmpeg.count_frames_and_secs(tmp_path / "film.mp4")[0] == 3


@pytest.mark.parametrize("name", ["film.mp4", "-100%d film.gif"])
def test_a_film_holds_every_frame(tmp_path, name):
    replay, path = random_match(6), tmp_path / name
    save(replay, path, width=560)
    if name.endswith("gif"):
        frames = iio.imread(path, mode="RGB")
        assert iio.immeta(path)["duration"] == 100
    else:
        meta, *raw = imageio_ffmpeg.read_frames(str(path))
        frames = np.frombuffer(b"".join(raw), np.uint8).reshape(-1, 400, 560, 3)
        assert meta["fps"] == 10
    drawn = np.array([picture(replay, index, width=560) for index in range(6)], np.int16)
    errors = np.array([np.abs(drawn - frame).mean(axis=(1, 2, 3)) for frame in frames])
    assert errors.argmin(axis=1).tolist() == list(range(6)) and errors.diagonal().max() < 4
    assert list(tmp_path.iterdir()) == [path]


def test_a_failed_film_leaves_the_old_file(tmp_path):
    def fail(canvas, frame):
        if frame.time == 3:
            raise KeyboardInterrupt

    (path := tmp_path / "film.mp4").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        save(scene(5), path, width=160, overlays=[fail])
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.filterwarnings("error")
def test_a_full_disk_is_an_error_and_leaves_the_old_file(tmp_path, ending):
    resource = pytest.importorskip("resource")  # A limit on any file's size stands in for the disk.
    (path := tmp_path / f"game{ending}").write_text("old")
    replay, limits = random_match(3), resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(OSError, match=path.name), ExitStack() as stack:
        stack.callback(resource.setrlimit, resource.RLIMIT_FSIZE, limits)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1500, limits[1]))
        save(replay, path, width=320)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.avi", {}, "must end in"),
        ("gone/a.gif", {}, "no folder"),
        ("a.gif", {"width": 333}, "even number"),
        ("a.gif", {"fps": 0}, "fps must"),
        ("a.png", {"camera": Camera(span=0)}, "span"),
    ],
)
def test_bad_requests_to_save(tmp_path, name, options, message):
    with pytest.raises((ValueError, FileNotFoundError), match=message):
        save(scene(), tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not shutil.which("false"), reason="needs a program that fails")
def test_an_encoder_that_fails_is_reported(tmp_path, monkeypatch):
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", shutil.which("false"))
    with pytest.raises(OSError, match="ffmpeg could not write"):
        save(scene(5), tmp_path / "film.mp4")
    assert not list(tmp_path.iterdir())
