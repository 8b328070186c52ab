"""A reflex's runs that follow closely on one another, taken as one."""

from dataclasses import dataclass

# In ticks.
BREAK = 100  # a reflex that is not due for so long has done its job
LONG = 600  # after so long, the players are told what the bot is doing
PATIENCE = 900  # in vain; one more try still ends within the minute
GIVEN_UP = 2400


@dataclass(slots=True)
class Spell:
    rests_until: int = -2 * BREAK
    in_vain_since: int = 0
    _began: int = 0
    _ended: int = -2 * BREAK
    _told: bool = False
    _progress: object = None

    def begin(self, tick: int) -> None:
        """A run starts. It belongs to the last spell unless there was a break, which a rest is not."""
        if tick - max(self._ended, self.rests_until) > BREAK:
            self._began = self.in_vain_since = tick
            self._told = False

    def end(self, tick: int) -> None:
        self._ended = tick

    def has_become_long(self, tick: int) -> bool:
        """True once a spell."""
        if self._told or tick - self._began < LONG:
            return False
        self._told = True
        return True

    def is_overdue(self, tick: int, progress: object) -> bool:
        if progress != self._progress:
            self._progress, self.in_vain_since = progress, tick
        return tick - self.in_vain_since >= PATIENCE
