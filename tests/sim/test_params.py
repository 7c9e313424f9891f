import gzip
import json
import re
from pathlib import Path

import numpy as np
import pytest

from soccer_envs.sim.params import SERVER_PARAMS, make_params, params_from_server

SESSION = Path(__file__).parents[1] / "recordings" / "wire_session.jsonl.gz"


def messages(word):
    with gzip.open(SESSION, "rt") as lines:
        texts = {json.loads(line).get("data", "") for line in lines}
    found = [text for text in texts if text.startswith(f"({word} ")]
    return [dict(re.findall(r"\((\w+) ([^()]*)\)", text)) for text in found]


def test_the_defaults_are_the_servers():
    [real], ours = messages("server_param"), make_params()
    assert set(SERVER_PARAMS) - set(real) == {"random_seed"}
    differing = {name for name in set(SERVER_PARAMS) & set(real) if float(real[name]) != ours[name]}
    assert differing <= {"kick_off_wait", "half_time"}  # The recording had a game without end.


def ours():
    return np.concatenate([make_params({"random_seed": seed}).types[1:] for seed in range(20)])


def the_servers():
    return params_from_server(messages("server_param")[0], messages("player_type")).types[1:]


@pytest.mark.parametrize("source", [ours, the_servers])
def test_heterogeneous_types_trade_as_the_servers_do(source):
    types = source()
    assert len(np.unique(types["player_decay"])) == len(types)
    for paid, bought, factor, low, high in (
        (types["inertia_moment"] - 5, types["player_decay"] - 0.4, 25, -0.1, 0.1),
        (types["stamina_inc_max"] - 45, types["dash_power_rate"] - 0.006, -6000, -0.0012, 0.0008),
        (types["kick_rand"] - 0.1, types["kickable_margin"] - 0.7, 1, -0.1, 0.1),
        (types["effort_max"] - 1, types["extra_stamina"] - 50, -0.004, 0, 50),
        (types["effort_min"] - 0.6, types["extra_stamina"] - 50, -0.004, 0, 50),
    ):
        assert paid == pytest.approx(factor * bought, abs=1e-4)
        assert low <= bought.min() < bought.max() <= high
    top_speed = 100 * types["dash_power_rate"] * types["effort_max"] / (1 - types["player_decay"])
    assert 0.75 < top_speed.min() < top_speed.max() < 1.05


def test_type_zero_takes_the_overrides_and_a_seed_fixes_the_rest():
    assert make_params({"player_decay": 0.45}).types[0].player_decay == 0.45
    assert make_params().tobytes() == make_params().tobytes()
    assert not make_params(noise=False).types["kick_rand"].any()
    assert set(make_params({"dash_power_rate": 1.0}).types["dash_power_rate"]) == {1.0}


@pytest.mark.parametrize(
    ("overrides", "error", "words"),
    [
        ({"ball_decy": 0.9}, ValueError, "Did you mean 'ball_decay'"),
        ({"ball_decay": 1.5}, ValueError, "ball_decay must be between"),
        ({"ball_decay": float("nan")}, ValueError, "ball_decay must be between"),
        ({"ball_decay": [0.9]}, TypeError, "ball_decay must be a single value"),
        ({"ball_decay": np.ones(2)}, TypeError, "ball_decay must be a single value"),
        ({"ball_decay": "0.9"}, TypeError, "ball_decay must be a number"),
        ({"half_time": 1.5}, TypeError, "half_time must be a whole number"),
        ({"minmoment": 90, "maxmoment": 45}, ValueError, "minmoment .* not be above maxmoment"),
        ({"effort_min": 2}, ValueError, "effort_min .* not be above effort_init"),
        ({"ball_size": 85}, ValueError, "ball_size must be between"),
        ({"half_time": float("inf")}, TypeError, "half_time must be a whole number"),
        ({"half_time": None}, TypeError, "half_time must be a whole number"),
        ({"use_offside": "false"}, TypeError, "use_offside must be True or False"),
        ({"server::ball_decay": 0.9}, ValueError, "Did you mean 'ball_decay'"),
        ({"wind_force": 1.0}, ValueError, "Only those that are simulated"),
        ({1: 0.9}, ValueError, "Unknown server parameter 1"),
        ("fast", TypeError, "params must map"),
    ],
)
def test_bad_parameters_are_refused(overrides, error, words):
    with pytest.raises(error, match=words):
        make_params(overrides)


@pytest.mark.parametrize("kind", [int, float, np.int8, np.uint64, np.float32, np.array])
def test_a_number_of_any_kind_gives_the_same_parameters(kind):
    given = {"half_time": 60, "tackle_dist": 3, "drop_ball_time": 0}
    converted = {name: kind(value) for name, value in given.items()}
    assert make_params(converted).tobytes() == make_params(given).tobytes()


def test_a_servers_values_may_be_text_and_a_bad_one_is_named():
    text = {"use_offside": "false", "back_passes": "0", "drop_ball_time": "-1", "wind_dir": "?"}
    typed = {"use_offside": False, "back_passes": False, "drop_ball_time": -1}
    assert params_from_server(text).tobytes() == make_params(typed).tobytes()
    for value in ("0,94", "", "nan", None, [0.9]):
        with pytest.raises((TypeError, ValueError), match="ball_decay must be"):
            params_from_server({"ball_decay": value})


def test_a_server_may_switch_the_stuck_ball_rule_off_with_a_negative_area():
    assert params_from_server({"ball_stuck_area": "-1"}).ball_stuck_area == -1.0


def test_a_player_type_needs_a_valid_id():
    for message in ({"id": 18}, {"id": -1}, {"player_decay": 0.4}):
        with pytest.raises((TypeError, ValueError), match="player type's id"):
            params_from_server({}, [message])
