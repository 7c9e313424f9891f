"""Hassling in a match: real play in one kernel, and scenes in plain Python for either side."""

import numpy as np
import pytest

import soccer_policies
from methods import team_hassling
from scenes import PlainGame, set_ball
from soccer_envs.sim.commands import Kind, no_command
from soccer_envs.sim.records import check_records
from soccer_envs.sim.world import LEFT, RIGHT, Mode, put
from soccer_envs.skills.team import Team
from soccer_envs.skills.team.duties import Duty, duty_of
from soccer_envs.tasks.match.task import match
from soccer_policies.neuro_hassle.in_team.parts import is_like_duel
from soccer_policies.neuro_hassle.in_team.pressing import midfield_gap
from soccer_policies.neuro_hassle.in_team.roles import Role

TEAM = soccer_policies.load("hassle").joined(Team())
SMALL = match(5, 5, left_team=TEAM, right_team=TEAM)
OWN = [(-20, -8), (-20, 8), (-3, 0), (-6, 5)]
RIVALS = [(0, 0), (20, 10), (20, -10), (30, 0)]
sides = pytest.mark.parametrize("side", [LEFT, RIGHT])


class Scene(PlainGame):
    """The first of `rivals` has the ball. Places are given as if `side` were the left."""

    def __init__(self, side, own=OWN, rivals=RIVALS, ball=None, **options):
        super().__init__(SMALL, params={"player_rand": 0.0, "ball_rand": 0.0}, **options)
        self.own, self.rivals = ([1, 2, 3, 4], [6, 7, 8, 9])[::side]
        self.world.mode, self.world.mode_side = Mode.PLAY_ON, 0
        for seat, (x, y) in zip(self.own + self.rivals, own + rivals, strict=True):
            put(self.world.players[seat], side * x, side * y)
        set_ball(self.world, *np.multiply(side, ball or (rivals[0][0] - 0.5, rivals[0][1])))
        self.survey()

    def roles(self):
        for seat in self.own:
            TEAM.duty(self.game, self.params, seat, duty_of(self.game, self.params, seat))
        return [Role(self.game.hassle_roles[seat]) for seat in self.own]

    def defend(self, cycles):
        """Let the defenders play, while the others stand."""
        for _ in range(cycles):
            commands = [self.command(it) if it in self.own else no_command() for it in range(10)]
            self.task.physics(self.world, commands, self.params)
            self.survey()


def test_in_real_play_there_is_always_exactly_one_hassler():
    none, one, more = team_hassling.census(6, hassle_plays_for_time=[True, False] * 3)
    assert (none, more) == (0, 0) and one > 8000


def test_in_real_play_nobody_else_goes_to_the_ball():
    """By the duties themselves, which the plain script gives to two players quite often."""
    runner, pairs = team_hassling.started(8, act_every=37, hassle_presses_high=False), 0
    params, to_ball = runner.setups[0].params, (Duty.TACKLE, Duty.CHASE, Duty.BLOCK)
    for _ in range(60):
        runner.step(np.zeros((8, 0), int))
        for game in runner.snapshot():
            if game.survey.owner == RIGHT and game.world.mode == Mode.PLAY_ON:
                scripted = {seat: duty_of(game, params, seat) for seat in range(1, 11)}
                revised = [TEAM.duty(game, params, *each) for each in scripted.items()]
                assert sum(duty in to_ball for duty in revised) == 1
                pairs += sum(duty in to_ball for duty in scripted.values()) > 1
    assert pairs > 5
    check_records(runner.task.game, runner.games)


def test_it_beats_the_plain_team():
    result = team_hassling.contest(60)
    assert sum(result["scored"]) > 1.2 * sum(result["conceded"])


@sides
def test_the_nearest_hassles_unless_it_is_on_the_ground(side):
    scene = Scene(side)
    assert scene.roles() == [Role.NONE, Role.NONE, Role.HASSLE, Role.NONE]
    scene.world.players[scene.own[2]].tackle = 5
    assert scene.roles() == [Role.NONE, Role.NONE, Role.NONE, Role.HASSLE]
    assert set(Scene(side, hassle_on=False).roles()) == {Role.NONE}


def test_the_value_function_steers_alike_on_both_sides():
    own = [*OWN[:2], (-3, 2), (-9, 9)]
    left, right = (Scene(side, own, hassle_margin=0.0) for side in (LEFT, RIGHT))
    script = Scene(LEFT, own, hassle_range=0.0)
    assert is_like_duel(left.game, left.own[2])
    assert left.command(3) == right.command(8) != script.command(3)


@sides
def test_a_pass_out_of_kicking_range_is_cut_out_by_a_tackle(side):
    rivals, own = [(12, 0), (-9, 0), *RIVALS[2:]], [*OWN[:2], (2, 3.8), (-12, 3)]
    scene = Scene(side, own, rivals, ball=(10, 0, -2.8, 0))
    scene.world.players[scene.own[2]].body = -90.0 * side
    assert scene.roles()[2:] == [Role.LUNGE, Role.NONE]
    scene.defend(4)
    assert scene.world.players[scene.own[2]].tackle > 0
    unaided = Scene(side, own, rivals, ball=(10, 0, -2.8, 0), hassle_lunges=False)
    assert Role.LUNGE not in unaided.roles()


@sides
@pytest.mark.parametrize("across", [-1, 1])
def test_a_tackle_goes_to_the_free_team_mate(side, across):
    own, rivals = [*OWN[:2], (-1.3, 0), (5, 12 * across)], [(1.5, 0), *RIVALS[1:]]
    scene = Scene(side, own, rivals, ball=(0, 0, 0.3, 0))
    command = scene.command(scene.own[2])
    assert command.kind == Kind.TACKLE and 30 < command.first * across < 110
    assert scene.world.ball.vx == 0.3 * side


@sides
def test_a_tired_player_is_relieved_by_one_who_cannot_know_its_stamina(side):
    scene = Scene(side, hassle_calls_for_help=True)
    tired, relief = scene.own[2:]
    scene.world.players[tired].stamina = 2450.0
    assert scene.roles()[2:] == [Role.CALL, Role.NONE]
    scene.defend(3)
    assert scene.roles()[2:] == [Role.CALL, Role.HASSLE]
    assert scene.world.players[tired].stamina > 2450.0
    scene.world.players[tired].stamina = 8000.0  # As a team-mate with limited vision believes.
    assert scene.roles()[3] == Role.HASSLE
    scene.world.players[tired].stamina = 2450.0
    for seat in (*scene.own[:2], relief):
        put(scene.world.players[seat], -40.0 * side, seat)
    assert scene.roles()[2] == Role.HASSLE  # With nobody in earshot, it carries on.


@sides
def test_with_a_safe_lead_it_only_stands_in_the_way(side):
    scene = Scene(side, [*OWN[:2], (0, 3), (-9, 9)], hassle_plays_for_time=True)
    for lead, role in ((-2, Role.HASSLE), (1, Role.HASSLE), (2, Role.CONTAIN)):
        scene.world.left_score, scene.world.right_score = (2 + lead, 2)[::side]
        assert scene.roles()[2] == role
    scene.defend(10)
    me = scene.world.players[scene.own[2]]
    assert np.hypot(side * me.x + 3.0, me.y) < 1.0
    assert scene.command(scene.own[2]).kind == Kind.NONE


@sides
@pytest.mark.parametrize(("forwards", "gap"), [(5, 28), (27, 6)])
def test_it_presses_high_only_when_there_is_a_gap(side, forwards, gap):
    own, rivals = [*OWN[:2], (32, 0), (25, 12)], [(36, 0), (33, 14), (forwards, 0), (forwards, -9)]
    scene = Scene(side, own, rivals)
    assert midfield_gap(scene.game, side) == pytest.approx(gap)
    assert (scene.roles()[3] == Role.PRESS) == (gap > 10)
    assert Scene(side, own, rivals, hassle_presses_high=False).roles()[3] == Role.NONE
