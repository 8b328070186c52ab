"""A bot in the simulator that plays a little at a time, and stands still in between, even in the midst of a dig."""

from collections.abc import Callable
from dataclasses import dataclass

from greenlet import getcurrent, greenlet

from minebrain.bot.loop import AgentLoop, Halted
from minebrain.sim import SimWorld


@dataclass(slots=True)
class _Handover:
    """What the bot is to do before it hands control back."""

    begins: int
    ends: int
    until_idle: bool = False
    drops_action: bool = False


class Stepper:
    def __init__(self, loop: AgentLoop, world: SimWorld) -> None:
        self._world, self._turn = world, _Handover(0, 0)
        # The greenlet does not refer to the stepper, so it ends when the stepper is dropped.
        self._greenlet = greenlet(_player(loop, self._turn))

    def play(self, ticks: int, *, until_idle: bool = False) -> None:
        turn = self._turn
        turn.begins, turn.until_idle = self._world.observe().tick, until_idle
        turn.ends = self._world.poll_limit = turn.begins + ticks
        self._switch()

    def drop_action(self) -> None:
        """Free the world for another body. The goal stays open, and is taken up again by the next `play`."""
        if self._greenlet:
            self._turn.ends, self._turn.drops_action = 0, True
            self._switch()

    def _switch(self) -> None:
        if self._greenlet.dead:
            raise RuntimeError("The bot has stopped with an error, and cannot go on.")
        self._greenlet.parent = getcurrent()
        try:
            self._greenlet.switch()
        finally:
            self._world.poll_limit = None


def _player(loop: AgentLoop, turn: _Handover) -> Callable[[], None]:
    def hand_back() -> None:
        caller = getcurrent().parent
        assert caller is not None
        caller.switch()

    def is_done(idle: bool) -> bool:
        now = loop.body.seen.tick
        return now >= turn.ends or (turn.until_idle and idle and now > turn.begins and not loop.body.has_more_to_say)

    def between_polls() -> None:
        if is_done(loop.awaits_answer):
            hand_back()
        if turn.drops_action:
            raise Halted("put aside")

    def after_turn() -> None:
        if not turn.drops_action and is_done(loop.idle):
            hand_back()
        while turn.drops_action:
            turn.drops_action = False
            hand_back()

    loop.between_polls.append(between_polls)
    loop.after_turn.append(after_turn)
    return lambda: loop.run(lambda: True)
