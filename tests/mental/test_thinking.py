"""Single decisions, in plain Python."""

import pickle

import numpy as np
import pytest

import soccer_policies
from scenes import PlainGame, set_ball
from soccer_envs.sim.commands import Kind, dash_command, kick_command, tackle_command
from soccer_envs.sim.geometry import heading
from soccer_envs.sim.world import Mode, put
from soccer_envs.skills.team import Team
from soccer_envs.skills.team.attack import situation_of
from soccer_envs.tasks.match import match
from soccer_envs.tasks.match.low_level import box_command
from soccer_policies.mental_simulation import deliberation, imagination
from soccer_policies.mental_simulation.advice import write_action
from soccer_policies.mental_simulation.policy import MentalSimulation
from soccer_policies.mental_simulation.records import DISCOUNT, Act
from soccer_policies.mental_simulation.repertoire import add_kick, add_touch

POLICY = soccer_policies.load("mental_simulation")
TEAM = POLICY.joined(Team())
ME, MARKER = 2, 4
ATTACK = ((-50, 0), (34, 12), (30, 0), (49, 0), (37, -4), (36, 8))


def attack(places=ATTACK, side=1, **options):
    """Three a side, with the ball at the feet of the attacking side's third player."""
    game = PlainGame(match(3, 3, left_team=TEAM, right_team=TEAM), **options)
    game.world.mode, game.world.mode_side, game.world.time = Mode.PLAY_ON, 0, 100
    for seat, (x, y) in enumerate(places):
        put(game.world.players[seat if side == 1 else (seat + 3) % 6], side * x, side * y)
    set_ball(game.world, side * (places[ME][0] + 0.6), side * places[ME][1])
    game.survey()
    return game


def only_course(game, add, *how, seat=ME):
    thought = game.game.mental_thought
    imagination.put_aside(game.game)
    thought.count = 0
    add(game.game, game.params, seat, situation_of(game.game, game.params, seat), *how)
    assert thought.count == 1
    return thought.courses[0]


def is_listed(game, direction, speed):
    game.survey()
    game.game.mental_thought.count, situation = 0, situation_of(game.game, game.params, ME)
    add_kick(game.game, game.params, ME, situation, direction, speed)
    return game.game.mental_thought.count == 1


@pytest.mark.parametrize(
    ("mode", "listed"), [(Mode.KICK_IN, True), (Mode.CORNER_KICK, True), (Mode.FREE_KICK, False)]
)
def test_a_pass_beyond_the_offside_line_is_listed_where_the_rules_allow_it(mode, listed):
    game = attack(((-50, 0), (22, 0), (10, 0), (49, 0), (0, 20), (0, -20)))
    game.world.mode, game.world.mode_side = mode, 1
    assert is_listed(game, 0.0, 1.5) == listed


def test_a_player_ahead_of_the_ball_is_not_offside_to_its_own_kick():
    game = attack(((-50, 0), (-20, 0), (10, 0), (49, 0), (0, 20), (0, -20)))
    set_ball(game.world, 9.6, 0.5)
    assert is_listed(game, 0.0, 1.1)


def test_thinking_leaves_the_world_and_the_other_minds_alone():
    game = attack(mental_rollouts=3, right_strength=0)
    game.game.minds["x"] = 7.0
    before = game.game.copy()
    game.command(ME)
    assert game.game.mental_efforts[ME].rollouts == 3
    assert game.world == before.world and game.game.survey == before.survey
    assert game.game.dice == before.dice and game.game.right_strength == 0
    assert (np.delete(game.game.minds, ME) == np.delete(before.minds, ME)).all()


def test_trials_differ_in_their_noise_and_repeat_exactly():
    game = attack()
    plan = only_course(game, add_touch, 90.0, 1).plan
    values = [
        imagination.play_out(game.game, game.params, ME, plan, dash_command(0), trial).value
        for trial in (0, 1, 0)
    ]
    assert values[0] == values[2] != values[1]


def test_only_players_who_are_out_of_sight_are_misplaced_in_copies():
    game = attack(mental_longest=1, mental_radius=0.0)
    game.world.players[5].confidence = 0.2
    plan, places = only_course(game, add_touch, 90.0, 1).plan, set()
    for trial in range(4):
        imagination.play_out(game.game, game.params, ME, plan, dash_command(0), trial)
        places.add(float(game.world.players[5].x))
        assert (game.world.players[3].x, game.world.players[3].y) == ATTACK[3]
    assert len(places) == 4 and all(abs(x - 36) < 0.8 * game.game.mental_blur for x in places)


@pytest.mark.parametrize("side", [1, -1])
def test_a_shot_at_an_open_goal_is_worth_a_goal_to_either_side(side):
    game = attack(((-50, 0), (0, 0), (46, 0), (30, 20), (20, 0), (20, 9)), side)
    seat = ME if side == 1 else ME + 3
    plan = only_course(game, add_kick, heading(side, 0.0), 2.4, seat=seat).plan
    ending = imagination.play_out(game.game, game.params, seat, plan, dash_command(0), 0)
    assert ending == (pytest.approx(DISCOUNT**3), 3, False)  # 2.4 + 2.26 + 2.12 m is enough.


@pytest.mark.parametrize("wing", [1, -1])
def test_a_pass_that_is_cut_out_is_amended_away_from_the_opponent(wing):
    places = ((-50, 0), (16, 0), (0, 0), (49, 0), (8, 9 * wing), (30, 20))
    game = attack(places)
    course, thought = only_course(game, add_kick, 0.0, 2.0), game.game.mental_thought
    thought.world.players[MARKER].y = 0.8 * wing
    situation = situation_of(game.game, game.params, ME)
    assert deliberation._imagine(game.game, game.params, ME, course, dash_command(0))
    thought.world.players[MARKER].y = 9 * wing  # So that the amendments are not plainly lost.
    deliberation._amend(game.game, game.params, ME, situation, course)
    variants = thought.courses[1 : thought.count]
    assert len(variants) and variants["is_amendment"].all()
    assert (wing * variants["plan"]["direction"] < 0).all()


@pytest.mark.parametrize("surprise", [None, "ball", "opponent"])
def test_a_plan_is_kept_until_an_expectation_breaks(surprise):
    places = ((-50, 0), (-10, 25), (0, 0), (49, 0), (20, 0), (30, 20))
    game = attack(places, mental_rollouts=1)
    record, course = game.game, only_course(game, add_touch, 0.0, 1)
    deliberation._imagine(record, game.params, ME, course, dash_command(0))
    imagination.bring_back(record)
    record.mental_plans[ME] = course.plan
    first = imagination.pursue(record, game.params, ME, course.plan, 0)
    commands = [first if seat == ME else dash_command(0) for seat in range(6)]
    game.task.physics(game.world, commands, game.params)
    put(game.world.players[ME], game.world.ball.x - 0.7, 0.0)
    if surprise == "ball":
        game.world.ball.y += 0.6
    elif surprise == "opponent":
        put(game.world.players[MARKER], game.world.ball.x + 2.0, 0.0)
    game.survey()
    command, effort = game.command(ME), record.mental_efforts[ME]
    assert effort.surprises == effort.decisions == (surprise is not None)
    assert surprise or command.kind != Kind.KICK


def test_plain_rollouts_share_the_budget_and_take_the_best_mean():
    game = attack(mental_left=2, mental_rollouts=64, mental_longest=1, mental_radius=0.0)
    game.command(ME)
    thought = game.game.mental_thought
    courses = thought.courses[: thought.count]
    assert courses["tries"].sum() == 64 and set(courses["tries"]) == {1, 2}
    assert thought.chosen == np.argmax(courses["total"] / courses["tries"])
    assert set(courses["plan"]["act"]) == set(Act)


def test_without_thought_the_team_plays_as_the_scripted_one():
    plain = PlainGame(match(2, 2))
    joined = PlainGame(match(2, 2, left_team=TEAM), mental_left=0)
    for _ in range(40):
        plain.cycle(), joined.cycle()
    assert plain.game.tally.kicks > 1 and plain.world == joined.world


def test_the_habit_is_the_choice_of_the_other_parts():
    game = attack(mental_rollouts=0)
    game.game.mental_recall[:] = 0.0  # Every course is recalled alike, so the first stands.
    habit = kick_command(37.0, 12.0)
    assert deliberation.deliberating(game.game, game.params, ME, habit) == habit


@pytest.mark.parametrize("side", [1, -1])
def test_a_kick_survives_the_round_trip_through_a_continuous_action(side):
    game, seat, action = attack(side=side), ME if side == 1 else ME + 3, np.zeros(5)
    game.world.ball.vy = 0.3
    write_action(game.world, game.params, seat, kick_command(60.0, 40.0), action)
    assert box_command(game.game, game.params, seat, action)[:3] == pytest.approx(
        (Kind.KICK, 60.0, 40.0), abs=0.01
    )
    write_action(game.world, game.params, seat, dash_command(50.0), action)
    assert box_command(game.game, game.params, seat, action)[:2] == pytest.approx((Kind.DASH, 50))
    assert heading(action[0], action[1]) == pytest.approx(0.0, abs=0.01)


def test_a_tackle_of_a_loose_ball_becomes_a_run_to_it():
    game, action = attack(), np.zeros(5)
    set_ball(game.world, 31.5, 0.0)
    game.survey()
    write_action(game.world, game.params, ME, tackle_command(0.0), action)
    assert box_command(game.game, game.params, ME, action)[:2] == (Kind.DASH, 100.0)


def test_a_policy_pickles_and_refuses_bad_weights():
    assert (pickle.loads(pickle.dumps(POLICY)).tensors["recall"] == POLICY.tensors["recall"]).all()
    for bad in (np.zeros(3), POLICY.tensors["recall"] * np.nan):
        with pytest.raises(ValueError, match=r"recall network needs \d+ finite weights"):
            MentalSimulation({**POLICY.tensors, "recall": bad})
