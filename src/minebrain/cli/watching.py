"""What goes on around a run: the terminal's view, what is typed, and the page."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import TYPE_CHECKING, NoReturn

from typer import Exit

from minebrain.cli.options import USUAL_SPEED
from minebrain.cli.output import print_json, warn
from minebrain.errors import BadInput

if TYPE_CHECKING:
    from minebrain.api import Bot
    from minebrain.bot.inbox import Inbox
    from minebrain.bot.result import Result
    from minebrain.journal import Event, Journal

LAST_LOOK_SECONDS = 0.8  # for a script to fetch how the run ended

Show = Callable[["Bot", "Journal"], AbstractContextManager[None]]


def watch(
    bot: "Bot",
    journal: "Journal",
    play: "Callable[[], Result]",
    as_json: bool,
    show: Show,
    history: "Sequence[Event]" = (),
    talking: bool = False,
) -> NoReturn:
    """Play, and exit by the result. `talking` is shown in plain lines, since a live view draws over what is typed."""
    from minebrain.ui.catching_up import showing_progress

    view = None
    if not as_json:
        from minebrain.ui.terminal import TerminalView

        view = TerminalView(journal, sys.stdout, history, plain=talking)
    try:
        progress = nullcontext() if view and view.is_live else showing_progress(journal, sys.stderr)
        with show(bot, journal), view or nullcontext(), progress:
            if talking or _is_at_keyboard():
                after_line = view.make_up_for_enter if view else lambda: None
                threading.Thread(target=_pass_on_typing, args=(bot.inbox, after_line), daemon=True).start()
            with nullcontext() if bot.config.world.server else _stopping_between_polls(bot.inbox):
                result = play()
    finally:
        if as_json and bot.result:
            print_json(bot.result.to_json())
    raise Exit(0 if result.completed else 1)


@contextmanager
def live_page(web: bool, port: int | None, speed: float | None) -> Iterator[Show]:
    """Check the page's flags and take its port before anything is written. Yields the means to show a run on it."""
    if not web:
        if port is not None or speed is not None:
            raise BadInput("--port and --speed belong to the page. Add --web.")
        yield lambda bot, journal: nullcontext()
        return
    if speed is not None and not speed >= 0.1:
        raise BadInput("--speed must be at least 0.1, where 1 is real time.")
    from minebrain.ui.web.pacing import Pacer
    from minebrain.ui.web.server import listen, serving
    from minebrain.ui.web.timeline import Timeline

    @contextmanager
    def show(bot: "Bot", journal: "Journal") -> Iterator[None]:
        assert journal.directory
        bot.inbox.attended = bot.inbox.watched = True
        if not bot.config.world.server:
            bot.between_polls.append(Pacer(journal, bot.inbox, speed or USUAL_SPEED))
        with serving(listener, Timeline(journal.directory), bot.inbox, lambda: journal.replayed) as address:
            warn(f"The page is at {address}\nThe bot stays for more goals. End the run on the page, or with Ctrl-C.")
            yield
            time.sleep(LAST_LOOK_SECONDS)

    with listen(port) as listener:
        yield show


@contextmanager
def _stopping_between_polls(inbox: "Inbox") -> Iterator[None]:
    """So that the simulator can leave a snapshot. A second signal stops the run at once."""

    def restore() -> None:
        for number, handler in before.items():
            signal.signal(number, handler)

    def put_off(number: int, _: object) -> None:
        restore()
        inbox.interrupt("Stopped by SIGTERM." if number == signal.SIGTERM else "")

    ours = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    before = {number: handler for number in ours if callable(handler := signal.getsignal(number))}
    for number in before:
        signal.signal(number, put_off)
    try:
        yield
    finally:
        restore()


def _is_at_keyboard() -> bool:
    """A job in the background would be suspended for reading the terminal."""
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    try:
        return sys.platform == "win32" or os.getpgrp() == os.tcgetpgrp(sys.stdin.fileno())
    except OSError:  # the terminal is another session's
        return False


def _pass_on_typing(inbox: "Inbox", after_line: Callable[[], None]) -> None:
    # Unbuffered, since a thread that waits inside a buffered reader can abort Python at exit.
    with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as keyboard:
        while line := keyboard.readline(4096):
            after_line()
            inbox.send(line.decode(sys.stdin.encoding, "replace").lstrip("\ufeff"))
    inbox.leave()
