"""Actions that are skills: each gives one cycle's command, and carries on if it is chosen again."""

from collections.abc import Callable
from enum import IntEnum

from soccer_envs.sim.commands import Command, no_command
from soccer_envs.sim.geometry import aim, polar, wrap
from soccer_envs.sim.jit import jit
from soccer_envs.sim.params import Params
from soccer_envs.sim.pitch import HALF_LENGTH, inside_pitch
from soccer_envs.sim.records import Array
from soccer_envs.sim.world import LEFT, Mode, is_frozen
from soccer_envs.skills.carrying import hold, plan_run
from soccer_envs.skills.moving import go_to
from soccer_envs.skills.passing import ARRIVAL_SPEED, plan_direct_pass, plan_leading_pass
from soccer_envs.skills.shooting import plan_clearance, plan_shot
from soccer_envs.skills.striking import NEVER, Kick, no_kick, speed_to_arrive
from soccer_envs.skills.tackling import aimed_tackle
from soccer_envs.skills.team import Team, scripted_player, squad_of
from soccer_envs.skills.team.attack import situation_of
from soccer_envs.skills.team.ball_handler import begin_carry, is_carrying, strike
from soccer_envs.skills.team.memory import is_barred
from soccer_envs.skills.team.player import chase, tend_goal
from soccer_envs.skills.team.position_maker import face_ball, pace
from soccer_envs.skills.team.state import Job, side_of
from soccer_envs.tasks.match.game import Match
from soccer_envs.tasks.match.low_level import RUN_AHEAD, may_kick, tackle_odds

COURSES = 8
NOT_AT_ALL = 2.0 * NEVER  # A floor that lets every possible kick through.


class Skill(IntEnum):
    """The first actions. Runs, dribbles, direct passes and leading passes follow them."""

    WAIT = 0
    GO_HOME = 1
    SUPPORT = 2
    MARK = 3
    INTERCEPT = 4
    BLOCK = 5
    TACKLE = 6
    KEEP_GOAL = 7
    HOLD = 8
    SHOOT = 9
    CLEAR = 10


RUN = len(Skill)
DRIBBLE = RUN + COURSES
PASS = DRIBBLE + COURSES


def skill_names(size: int) -> tuple[str, ...]:
    """The actions for sides of up to `size` players. Team-mates count as in the features."""
    angles = [round(wrap(360.0 * course / COURSES)) for course in range(COURSES)]
    return (
        *(skill.name.lower() for skill in Skill),
        *(f"{verb}_{angle}" for verb in ("run", "dribble") for angle in angles),
        *(f"{verb}_{rank}" for rank in range(1, size) for verb in ("pass", "lead")),
    )


@jit
def _course(side: int, index: int) -> float:
    return wrap(360.0 / COURSES * index + (0.0 if side == LEFT else 180.0))


@jit
def _receiver(game: Match, seat: int, action: int) -> int:
    """The seat that a pass is for, or -1 if it is empty."""
    squad = squad_of(game, side_of(game, seat))
    mate = squad.first + (action - PASS) // 2
    mate += mate >= seat
    return mate if mate < squad.stop and game.world.players[mate].active else -1


@jit
def _planned_kick(game: Match, params: Params, seat: int, action: int) -> Kick:
    """The kick for a shot, a clearance or a pass; straight at its target if no plan works."""
    world, player = game.world, game.world.players[seat]
    situation, x, y = situation_of(game, params, seat), player.side * HALF_LENGTH, 0.0
    plan = no_kick()
    if action == Skill.SHOOT:
        plan = plan_shot(world, player, situation, params)
    elif action == Skill.CLEAR:
        plan = plan_clearance(world, player, situation, params)
    else:
        mate = world.players[_receiver(game, seat, action)]
        x, y = mate.x, mate.y
        if (action - PASS) % 2 == 0:
            plan = plan_direct_pass(world, player, mate, situation, NOT_AT_ALL, params)
        else:
            plan = plan_leading_pass(world, player, mate, situation, NOT_AT_ALL, params)
    if plan.value > NEVER:
        return plan
    speed = speed_to_arrive(aim(world.ball.x, world.ball.y, x, y)[2], ARRIVAL_SPEED, params)
    return Kick(x, y, min(speed, params.ball_speed_max), 0.0, 0.0)


@jit
def _may_chase(game: Match, seat: int) -> bool:
    if game.world.mode == Mode.PLAY_ON:
        return not is_barred(game, seat, seat)
    return game.survey.owner == side_of(game, seat)


@jit
def skill_mask(game: Match, params: Params, seat: int, out: Array[int]) -> None:
    player, in_play = game.world.players[seat], game.world.mode == Mode.PLAY_ON
    for action in range(len(out)):
        out[action] = 0
    out[0] = 1
    if not player.active or is_frozen(player):
        return
    kicks, chases = may_kick(game, params, seat), _may_chase(game, seat)
    out[Skill.GO_HOME.value] = out[Skill.SUPPORT.value] = out[Skill.MARK.value] = 1
    out[Skill.INTERCEPT.value] = chases
    out[Skill.BLOCK.value] = chases and in_play and game.survey.owner != player.side
    out[Skill.TACKLE.value] = tackle_odds(game, params, seat) > 0.0
    out[Skill.KEEP_GOAL.value] = player.goalie
    for course in range(COURSES):
        out[RUN + course] = 1
    if in_play and (kicks or is_carrying(game, seat)):
        for course in range(COURSES):
            out[DRIBBLE + course] = 1
    if kicks:
        out[Skill.HOLD.value] = in_play
        out[Skill.SHOOT.value] = out[Skill.CLEAR.value] = 1
        for action in range(PASS, len(out)):
            out[action] = _receiver(game, seat, action) >= 0


def skill_commands(team: Team) -> Callable[[Match, Params, int, int], Command]:
    take_position = scripted_player(team).take_position
    blocking, dribbling = team.blocking, team.dribbling

    @jit
    def play_ball(game: Match, params: Params, seat: int, action: int) -> Command:
        world, player, mind = game.world, game.world.players[seat], game.minds[seat]
        kicks, in_play = may_kick(game, params, seat), world.mode == Mode.PLAY_ON
        if DRIBBLE <= action < PASS:
            course = _course(side_of(game, seat), action - DRIBBLE)
            carries = is_carrying(game, seat) and not (kicks and course != mind.course)
            if kicks and in_play and not carries:
                situation = situation_of(game, params, seat)
                carry = plan_run(world, player, course, situation, NOT_AT_ALL, params)
                carries = carry.value > NEVER
                if carries:
                    begin_carry(game, seat, carry)
            if carries:
                return dribbling(game, params, seat, mind.course)
        elif (
            kicks and action != Skill.HOLD and (action < PASS or _receiver(game, seat, action) >= 0)
        ):
            return strike(game, params, seat, _planned_kick(game, params, seat, action))
        return hold(world, player, params) if kicks and in_play else no_command()

    @jit
    def use_skill(game: Match, params: Params, seat: int, action: int) -> Command:
        """A masked skill holds the ball if the player has it, and otherwise sends nothing."""
        world, player, command = game.world, game.world.players[seat], no_command()
        if not Skill.GO_HOME.value <= action <= Skill.MARK.value:
            game.minds[seat].job = Job.NONE
        if action == Skill.WAIT:
            command = face_ball(player, world.ball, params)
        elif action <= Skill.MARK.value:
            job = Job.HOME if action == Skill.GO_HOME else Job.SUPPORT
            command = take_position(game, params, seat, Job.MARK if action == Skill.MARK else job)
        elif RUN <= action < DRIBBLE:
            dx, dy = polar(RUN_AHEAD, _course(side_of(game, seat), action - RUN))
            x, y = inside_pitch(player.x + dx, player.y + dy, 0.0)
            command = go_to(player, x, y, 1.0, params.max_dash_power, params)
        elif action >= Skill.HOLD.value:
            command = play_ball(game, params, seat, action)
        elif action == Skill.INTERCEPT and _may_chase(game, seat):
            command = chase(game, params, seat)
        elif action == Skill.BLOCK and _may_chase(game, seat):
            command = blocking(game, params, seat)
        elif action == Skill.TACKLE and tackle_odds(game, params, seat) > 0.0:
            command = aimed_tackle(world, player, params)
        elif action == Skill.KEEP_GOAL and player.goalie:
            command = tend_goal(game, params, seat)
        return pace(game, params, seat, command)

    return use_skill
