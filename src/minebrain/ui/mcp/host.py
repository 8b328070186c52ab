"""The bot on a thread of its own. Other threads hand it jobs, and only it calls the world."""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from minebrain.api import Bot
from minebrain.body import Abort
from minebrain.bot.brain import Decision
from minebrain.bot.inbox import Inbox, Quit
from minebrain.bot.loop import Halted
from minebrain.config import Config
from minebrain.errors import BadInput, Unavailable
from minebrain.journal import Event, Journal, View
from minebrain.llm import OutOfBudget
from minebrain.planning.schedule import GameTime
from minebrain.world import ConnectionLost

MAX_WAITING = 100
PARTING_SECONDS = 5  # for the bot to leave the world; a model's reply is not waited for
NAP_SECONDS = 0.02


@dataclass(slots=True)
class BotJob:
    work: Callable[[Bot], Any]
    answer: Future[Any] = field(default_factory=Future)
    halted: bool = False


class _Unwritten(Journal):
    """A journal that is only listened to."""

    def _keep(self, event: Event, line: bytes) -> bool:
        return True


class _Attended(Inbox):
    """The simulator's clock stands while the bot waits here, so jobs are done meanwhile."""

    def __init__(self, serve: Callable[[], bool]) -> None:
        super().__init__(attended=True)
        self._serve = serve

    def wait(self, seconds: float, unless: Callable[[], bool] | None = None) -> None:
        if unless:  # for a model, in the midst of a turn
            super().wait(seconds, unless)
            return
        end = time.monotonic() + seconds
        while not (self._serve() or self._lines) and time.monotonic() < end:
            self.raise_if_quit()
            super().wait(NAP_SECONDS)


class BotThread:
    def __init__(self, config: Config, run_dir: Path | None, warn: Callable[[str], None]) -> None:
        self.bot = Bot(config, inbox=_Attended(self._serve_while_waiting), notify=warn)
        self.bot.leaves_snapshot = False
        self.view = View()  # written on the bot's thread; its parts are replaced whole, so others may read them
        self.failure: BaseException | None = None
        self._journal = Journal(run_dir) if run_dir else _Unwritten()
        self._warn = warn
        self._jobs: deque[BotJob] = deque()
        self._action: BotJob | None = None
        self._held_before_action: bool | None = None  # None unless the action is under way
        self._ending: str | None = None
        self._lock = threading.Lock()
        self._thread = threading.Thread(target=self._live, name="minebrain-bot", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self.bot.inbox.quit()
        self._thread.join(PARTING_SECONDS)

    def ask(self, work: Callable[[Bot], Any]) -> Future[Any]:
        """Have something quick done between two polls."""
        with self._lock:
            self.check_alive()
            if len(self._jobs) >= MAX_WAITING:
                raise BadInput(f"{MAX_WAITING} calls are waiting for the bot already. Wait for them.")
            self._jobs.append(job := BotJob(work))
        return job.answer

    def act(self, action: dict[str, Any]) -> BotJob:
        """Have one action done between two turns. The answer is whether it worked, and what came of it."""
        with self._lock:
            self.check_alive()
            if self._action and not self._action.answer.done():
                raise BadInput("Another action is running. Wait for it, or call stop.")
            self._action = job = BotJob(lambda bot: self._perform(action))
        return job

    def halt_action(self) -> None:
        if self._action:
            self._action.halted = True

    def check_alive(self) -> None:
        if self._ending is not None:
            raise Unavailable(self._ending)

    def _live(self) -> None:
        bot, ending = self.bot, "It met an unexpected error."
        try:
            with self._journal as journal, bot.joined(journal):
                journal.subscribe(self._note)
                bot.loop.between_polls += [self._serve, self._mind_the_action]
                bot.loop.after_turn.append(self._serve_action)
                bot.begin()
                ending = bot.play().reason
        except Exception as error:
            self.failure = error
            ending = str(error) or ending
        finally:
            with self._lock:
                self._ending = f"The bot has ended: {ending} Start `minebrain mcp` again."
            for job in filter(None, (*self._jobs, self._action)):
                if not job.answer.done():
                    job.answer.set_exception(Unavailable(self._ending))

    def _note(self, event: Event) -> None:
        self.view.apply(event)
        if event["type"] == "notice":  # it may hold a mend or a login code
            self._warn(self.view.notices[-1].text)

    def _serve(self) -> None:
        while self._jobs:
            self._do(self._jobs[0])
            self._jobs.popleft()

    def _serve_while_waiting(self) -> bool:
        """Returns whether there is now something else to do."""
        agenda = self.bot.loop.agenda
        before = list(agenda.open), agenda.held
        self._serve()
        return (agenda.open, agenda.held) != before or bool(self._action and not self._action.answer.done())

    def _serve_action(self) -> None:
        if self._action:
            self._do(self._action)

    def _do(self, job: BotJob) -> None:
        if job.answer.done():
            return
        try:
            result = job.work(self.bot)
        except (Quit, OutOfBudget):
            raise
        except ConnectionLost as loss:  # the loop meets it too, and reconnects
            job.answer.set_exception(Unavailable(f"The connection was lost: {loss} Try again in a while."))
        except Exception as error:
            job.answer.set_exception(error)
        else:
            job.answer.set_result(result)

    def _perform(self, action: dict[str, Any]) -> tuple[bool, str]:
        bot, loop = self.bot, self.bot.loop
        if goal := loop.agenda.due(GameTime.of(bot.body.seen)):
            raise BadInput(f'The bot is working on "{goal.title}". Wait for it, or call stop.')
        decision = Decision.validated({"action": action}, "client", bot.repertoire, bot.body.rules)
        self._held_before_action = loop.agenda.held
        try:
            self._mind_the_action()
            return loop.actor.perform(decision)
        except Abort as cause:
            return False, str(cause)
        finally:
            self._held_before_action = None

    def _mind_the_action(self) -> None:
        """The client can stop it, and so can a player in chat."""
        agenda = self.bot.loop.agenda
        if self._action is None or self._action.answer.done():
            return
        if self._held_before_action is None:
            if agenda.due(GameTime.of(self.bot.body.seen)):
                self._do(self._action)  # to be refused now, and not when the goal's turn ends
        elif self._action.halted or (agenda.held and not self._held_before_action):
            raise Halted("stopped")
