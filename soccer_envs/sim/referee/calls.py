"""What the referee says during a cycle."""

from enum import IntEnum

from soccer_envs.sim.jit import jit
from soccer_envs.sim.modes import mode_word
from soccer_envs.sim.world import LEFT, MAX_CALLS, Mode, World


class Notice(IntEnum):
    """The referee's words that are not modes. Their values follow on from the modes'."""

    DROP_BALL = 16
    HALF_TIME = 17
    TIME_UP = 18
    YELLOW_CARD = 19
    RED_CARD = 20


@jit
def announce(world: World, word: int, about: int) -> None:
    referee = world.referee
    if referee.call_count < MAX_CALLS:
        call = referee.calls[referee.call_count]
        call.word, call.about = word, about
        referee.call_count += 1


@jit
def was_called(world: World, word: int) -> bool:
    """Whether the referee announced a Mode or a Notice in the latest cycle."""
    called = False
    for index in range(world.referee.call_count):
        called |= world.referee.calls[index].word == word
    return called


def announcements(world: World) -> list[str]:
    """The latest cycle's calls in the server's words, such as `goal_l_2` or `yellow_card_r_7`."""
    calls = [world.referee.calls[index] for index in range(world.referee.call_count)]
    return [_word(world, int(call.word), int(call.about)) for call in calls]


def _word(world: World, word: int, about: int) -> str:
    if word == Mode.GOAL:
        score = world.left_score if about == LEFT else world.right_score
        return f"{mode_word(word, about)}_{score}"
    if word < Notice.DROP_BALL:
        return mode_word(word, about)
    player = f"_{'l' if about > 0 else 'r'}_{abs(about)}" if about else ""
    return Notice(word).name.lower() + player
