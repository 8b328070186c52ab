"""The World of a bot on a real server."""

import hashlib
import time
from collections import deque
from typing import Any

from minebrain.errors import Unavailable
from minebrain.node_bridge.address import locate
from minebrain.node_bridge.chat_pattern import RISK, ChatPattern
from minebrain.node_bridge.complaints import Complaint, complaint
from minebrain.node_bridge.joining import Account, Server, find_server, join
from minebrain.node_bridge.link import Link
from minebrain.node_bridge.mirror import Mirror
from minebrain.node_bridge.orders import order_for
from minebrain.node_bridge.packages import Notify
from minebrain.node_bridge.reports import read_event, read_observation, read_outcome
from minebrain.node_bridge.versions import OLDEST_SUPPORTED, numbers
from minebrain.rules import Rules, load_rules
from minebrain.text import one_line
from minebrain.world import (
    TICKS_PER_SECOND,
    Blocks,
    Cause,
    ConnectionLost,
    Death,
    Event,
    Failure,
    Observation,
    Outcome,
    Primitive,
    whisper_command,
)

CHAT_LENGTH = 256  # in UTF-16 units, as the game counts
MAX_EVENTS = 10_000
RESPAWN_SECONDS = 25
UNKNOWN_ITEM = "unknown"  # mineflayer's name for an item whose id its version lacks


class ServerWorld:
    realtime = True
    polls_wait = True  # for the next tick, or the outcome

    def __init__(
        self,
        address: str,
        *,
        username: str = "minebrain",
        auth: str = "offline",
        version: str | None = None,
        chat_pattern: str | None = None,
        notify: Notify = lambda message: None,
    ) -> None:
        self._address = address
        self._account = Account(username, auth)
        self._wanted_version = version
        self._chat_pattern = ChatPattern(chat_pattern) if chat_pattern else None
        self._notify = notify
        self.lan_world: str | None = None  # tells a world that is open to LAN from others, whatever its port
        self._events: deque[Event] = deque(maxlen=MAX_EVENTS)
        self._server: Server | None = None
        self._began: float | None = None
        self._deadline: float | None = None  # of the primitive that runs
        self._refusal: Failure | None = None  # of one that failed before it began
        try:
            self._connect()
        except (Complaint, ConnectionLost) as error:
            raise Unavailable(str(error)) from None
        if chat_pattern:
            notify(RISK)

    @property
    def rules(self) -> Rules:
        return self._mirror.rules

    @property
    def blocks(self) -> Blocks:
        return self._mirror

    @property
    def username(self) -> str:
        return self._username

    @property
    def node_pid(self) -> int | None:
        return self._link.node_pid

    def observe(self) -> Observation:
        return self._seen

    def start(self, primitive: Primitive) -> None:
        self.cancel()
        try:
            order = order_for(primitive, self._mirror, self._seen)
        except Failure as failure:
            self._refusal = failure
            return
        self._link.call("start", **order.request)
        self._deadline = time.monotonic() + order.seconds

    def poll(self) -> Outcome | None:
        outcome = self._refresh(wait=self.polls_wait)
        if self._refusal:
            outcome = Outcome(self._refusal)
        elif outcome is None and self._deadline and time.monotonic() > self._deadline:
            self.cancel()
            outcome = Outcome(Failure(Cause.TIMED_OUT, "The server did not let the bot finish in time."))
        if outcome:
            self._forget_primitive()
        return outcome

    def cancel(self) -> None:
        running = self._deadline is not None
        self._forget_primitive()
        if running:
            self._link.call("cancel")
            self._refresh(wait=False)

    def events(self) -> list[Event]:
        events = list(self._events)
        self._events.clear()
        return events

    def say(self, text: str) -> None:
        if line := _chat_line(text).lstrip("/ "):
            self._link.call("chat", text=line)

    def whisper(self, player: str, text: str) -> None:
        if line := _chat_line(text):
            self._link.call("chat", text=_chat_line(whisper_command(player, line)))

    def command(self, text: str) -> None:
        """Run a command as the bot. It is no part of World, so the brain cannot: tests set their scenes with it."""
        self._link.call("chat", text="/" + one_line(text, CHAT_LENGTH - 1))

    def reconnect(self) -> None:
        self.close()
        try:
            self._connect()
        except Complaint as error:
            raise (Unavailable if error.lasting else ConnectionLost)(str(error)) from None

    def close(self) -> None:
        self._link.close()

    def _connect(self) -> None:
        self._forget_primitive()
        try:
            address = locate(self._address)
        except Unavailable as error:
            raise Complaint(str(error), "") from None
        self._link = Link(self._notify)
        try:
            server = find_server(self._link, address, self._wanted_version)
            if self._server and self._server.version != server.version:
                detail = f"The server has gone from {self._server.version} to {server.version}."
                raise Complaint(detail, "Start or resume the run again.", lasting=True)
            self._enter(
                server, join(self._link, server, self._account, self._notify, unattributed=bool(self._chat_pattern))
            )
            self._refresh(wait=False)
        except BaseException:
            self.close()
            raise

    def _enter(self, server: Server, game: dict[str, Any]) -> None:
        self._username = str(game["username"])
        is_lan = game["lan"] or self._address.strip().lower() == "lan"
        lan_world = _world_name(server.motd, game["seed"]) if is_lan else None
        if self.lan_world and lan_world and lan_world != self.lan_world:
            mend = "Open the first one again and resume, or start a new run."
            raise Complaint(f"Another world is open to LAN now: {server.motd}.", mend, lasting=True)
        self.lan_world = self.lan_world or lan_world
        if self._server:
            self._mirror.attach(self._link)
        else:
            rules = load_rules(server.version).narrowed([*game["items"], UNKNOWN_ITEM], game["blocks"])
            self._mirror: Mirror = Mirror(rules, self._link)
            if numbers(server.version) < OLDEST_SUPPORTED:
                self._notify(f"Minecraft {server.version} is older than 1.18. The bot will try, but may fail.")
        if game["mode"] in ("adventure", "spectator"):
            self._notify(f"The bot is in {game['mode']} mode. Run `gamemode survival {self._username}` on the server.")
        self._server = server

    def _forget_primitive(self) -> None:
        self._deadline = self._refusal = None

    def _refresh(self, *, wait: bool = True) -> Outcome | None:
        """Take in one report. The time between a death and the respawn passes unseen, as does that in a portal."""
        assert self._server
        began = time.monotonic()
        report = self._link.call("poll", wait=wait)
        while "dead" in report or "crossing" in report:
            if time.monotonic() > began + RESPAWN_SECONDS:
                if "crossing" in report:
                    raise self._link.lose("The server took the bot to another dimension, and did not send it.")
                self._events.append(Death(self._seen.cell, "died"))
                raise self._link.lose("The bot died, and the server did not respawn it.")
            polled, report = time.monotonic(), self._link.call("poll", wait=True)
            self._deadline = self._deadline and self._deadline + time.monotonic() - polled
        if "ended" in report:
            raise self._link.lose(str(complaint(report["ended"], self._server.address, self._username)))
        self._began = self._began or time.monotonic()
        tick = int((time.monotonic() - self._began) * TICKS_PER_SECOND)
        self._mirror.update(report["blocks"])
        self._seen: Observation = read_observation(report["state"], tick)
        self._mirror.dimension = self._seen.dimension
        for event in report["events"]:
            if event["type"] != "line":
                self._events.append(read_event(event))
            elif self._chat_pattern and (heard := self._chat_pattern.read(event["text"], self._username)):
                self._events.append(heard)
        for notice in report["notices"]:
            self._notify(one_line(notice))
        return None if report["outcome"] is None else read_outcome(report["outcome"])


def _chat_line(text: str) -> str:
    """A server kicks for a section sign, and for a line that is too long."""
    line = one_line(text.replace("§", ""), CHAT_LENGTH)
    return line.encode("utf-16-le")[: 2 * CHAT_LENGTH].decode("utf-16-le", "ignore")


def _world_name(motd: str, hashed_seed: str) -> str:
    """Many worlds are called New World, and a copy of a world has its seed, so it takes both."""
    return f"{motd[:40]}-{hashlib.sha256(f'{motd} {hashed_seed}'.encode()).hexdigest()[:8]}"
