"""Files that the first release wrote. Never write them again: every release must open them."""

from pathlib import Path

import soccer_policies
from soccer_envs.view import State, read_log

HERE = Path(__file__).parent


def test_a_saved_replay():
    log = read_log(HERE / "replay.rcg.gz")
    assert (log.teams, log.cut_off, log.time.tolist()) == (("Us", "Them"), None, [1, 2, 3])
    assert log.mode.tolist() == ["play_on", "play_on", "goal_l"]
    assert log.score.tolist() == [[0, 0], [0, 0], [1, 0]]
    assert log.ball[1].tolist() == (51.8, -2.5, 1.62, 0.0)
    striker, keeper = log.players[0, 8], log.players[0, 11]
    assert striker[["x", "y", "body", "neck", "stamina"]].tolist() == (49.25, -2, -15, 30, 7000.5)
    assert striker[["unum", "type", "state"]].tolist() == (9, 3, State.PRESENT | State.KICK)
    assert keeper["state"] == State.PRESENT | State.GOALIE | State.YELLOW_CARD
    assert (log.params.ball_decay, log.params.types[3].player_decay) == (0.9, 0.45)


def test_a_saved_formation():
    formation = soccer_policies.load(HERE / "formation")  # A category for each half of the pitch.
    assert formation.homes((-20.0, 5.0))[[0, 9]].tolist() == [[-40.0, -22.5], [-22.0, 22.5]]
    assert formation.homes((20.0, 5.0))[[0, 9]].tolist() == [[10.0, -22.5], [28.0, 22.5]]
