"""One episode: drawn from its seed, played by the offline brain, and judged."""

import random
import re
import signal
import sys
import time
import traceback
from collections import Counter
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from benchmarks.mixed.orders import COME, Order, draw_order
from benchmarks.mixed.site import OWNER, Site
from benchmarks.mixed.witness import Since, Witness
from minebrain import Config
from minebrain.api import Bot
from minebrain.journal import Journal
from minebrain.sim import ChatLine, Fault, SimWorld
from minebrain.world import TICKS_PER_SECOND

VERDICTS = ("crash", "hang", "false completed", "harmed build")
LEAD, MEMBERS = "minebrain", ("Ann", "Bob")
KITS = (
    {},
    {"stone_pickaxe": 1, "stone_axe": 1},
    {"iron_pickaxe": 1, "iron_axe": 1, "iron_shovel": 1, "iron_sword": 1, "cooked_beef": 6, "dirt": 16},
)
LOSABLE = ("#logs", "#planks", "#pickaxes", "stick", "cobblestone", "raw_iron", "iron_ingot", "coal", "crafting_table")
STEERING = {  # lines, a few seconds apart
    "stop": ("stop", "go on"),
    "pause": ("hold on", "status", "go on"),
    "come": ("come",),
    "cancel": ("cancel all", "yes"),
    "never mind": ("never mind", "go on"),
    "question": ("what's in the chest",),
}
SECONDS_A_FAULT = 30  # added to the limit
LINGERS = 60  # ticks after the last goal, in which the bot begins to tidy up
STILL_SECONDS, CPU_SECONDS, CLOCK_SECONDS = 5, 60, 900  # of CPU in which no tick passes; of CPU in all; on the clock
SWALLOWED = re.compile(r"\b[A-Z]\w+(?:Error|Exception)\b|Traceback|was given bad arguments")


class Hung(BaseException):
    """No handler of the bot's may swallow it."""


class LingeringWorld(SimWorld):
    stays_until, struck = LINGERS, 0

    @property
    def script_pending(self):
        return super().script_pending + (self.universe.clock.tick < self.stays_until)

    def _suffer(self, fault):
        self.struck += 1
        super()._suffer(fault)


class Episode:
    def __init__(self, seed: int):
        self.seed, self.site = seed, Site(seed)
        self._dice = dice = random.Random(f"episode {seed}")
        self.bots = [LEAD, *MEMBERS[: dice.choices((0, 1, 2), (75, 15, 10))[0]]]
        self.in_chat = dice.random() < 0.65
        self.lines: list[tuple[int, str]] = []
        self.orders: list[Order] = []
        for _ in range(dice.choices((1, 2, 3), (4, 3, 3))[0]):
            self._add_order()
        self.steering = dice.choice(list(STEERING)) if dice.random() < 0.3 else None
        tick = dice.randint(20, 300)
        for text in STEERING.get(self.steering, ()):
            self.lines.append((tick, text))
            tick += dice.randint(20, 100)
        self.faults = [self._draw_fault() for _ in range(dice.choices(range(6), (20, 20, 20, 15, 15, 10))[0])]
        self.found = {verdict: [] for verdict in VERDICTS}
        self._goals = {}  # by bot and number: the order, and the moment at which it was taken up
        self._outcomes = {}  # by the order's words

    def _add_order(self):
        dice = self._dice
        order = draw_order(dice, self.site, self.in_chat)
        order.bot = dice.choice(self.bots) if self.in_chat and dice.random() < 0.5 else LEAD
        if order.kind == "give" and self.in_chat and len(self.bots) > 1 and dice.random() < 0.5:
            to = dice.choice([bot for bot in self.bots if bot != order.bot])
            order.text, order.is_done = f"give {to} 2 dirt", lambda w: w.given(to, "dirt") >= 2
        if any(other.kind == order.kind for other in self.orders):
            return  # it might undo the other
        self.orders.append(order)
        if self.in_chat:
            tick = 1 + (len(self.orders) > 1) * dice.randint(5, 200)
            self.lines.append((tick, order.text if order.bot == LEAD else f"{order.bot}, {order.text}"))

    def _draw_fault(self):
        dice, bot = self._dice, self._dice.choice(self.bots)
        details = {
            "death": {},
            "disconnect": {},
            "night": {},
            "lose": {"item": dice.choice(LOSABLE)},
            "ignored_dig": {"count": dice.randint(1, 5)},
            "mob": {"mob": dice.choice(("zombie", "skeleton", "spider", "creeper")), "count": dice.randint(1, 3)},
            "hunger": {"count": dice.randint(5, 20)},
            "damage": {"count": dice.randint(1, 19)},
        } | ({} if bot == LEAD else {"ban": {}})
        kind = dice.choice(list(details))
        return Fault(tick=dice.randrange(300 * len(self.orders)), kind=kind, bot=bot, **details[kind])

    def play(self, journal: Journal | None = None) -> dict:
        began, journal = time.process_time(), journal or Journal()
        self.world = world = self._make_world()
        self.witness = witness = Witness(world, self.site)
        witness.licensed = {name for order in self.orders for name in order.names}
        seconds = sum(order.seconds for order in self.orders) + SECONDS_A_FAULT * len(self.faults)
        config = Config(
            goals=[] if self.in_chat else [{"text": order.text} for order in self.orders],
            crew=[{"name": name} for name in self.bots[1:]],
            players={"owners": [OWNER]},
            budget={"game_minutes": seconds * (1 + self.site.generated) / 60},
        )
        journal.subscribe(self._note)
        try:
            with self._watchdog(config.budget.game_minutes):
                bot = Bot(config, world=world)
                with bot.joined(journal):
                    bot.begin(staged=True)
                    bot.play()
        except Hung as hang:
            self.found["hang"].append(f"{hang} {_where(hang)}")
        except Exception as error:
            self.found["crash"].append(f"{error!r} {_where(error)}")
        witness.look_in_the_chest()
        self.found["harmed build"] = witness.harm
        return {
            "seed": self.seed,
            "land": "generated" if self.site.generated else "lawn",
            "build": self.site.build.kind,
            "bots": len(self.bots),
            "given": "in chat" if self.in_chat else "as goals",
            "steering": self.steering,
            "faults": world.struck,
            "orders": [self._outcome_of(order) for order in self.orders],
            "found": {verdict: found[:3] for verdict, found in self.found.items() if found},
            "blown_up": len(witness.blown_up),
            "ticks": world.universe.clock.tick,
            "cpu": round(time.process_time() - began, 3),
        }

    def _make_world(self):
        dice, site = self._dice, self.site
        world = LingeringWorld(
            self.seed,
            difficulty=dice.choice(("easy", "normal", "normal", "hard")),
            faults=self.faults,
            chat=[ChatLine(tick=tick, player=OWNER, text=text) for tick, text in self.lines],
            flat=not site.generated,
            terrains={"overworld": site.terrain},
        )
        for name in self.bots:
            client = world if name == LEAD else world.universe.join(name)
            kits = [dice.choice(KITS), *(order.kit for order in self.orders if order.bot == name)]
            for item, count in sum(map(Counter, kits), Counter()).items():
                client.stage.give(item, count)
        site.lay_out(world)
        if not site.generated and any(fault.kind in ("hunger", "damage") for fault in self.faults):
            site.release(world, "cow", 4)  # or it would scour the empty lawn for food
        for order in self.orders:
            for mob, count in order.wild.items():
                site.release(world, mob, count)
            if order.owner_walks_to:
                world.universe.clock.after(300, partial(world.stage.add_player, OWNER, order.owner_walks_to))
                world.stays_until = 600
        return world

    def _note(self, event):
        words = event.get("reason") or event.get("message") or event.get("text")
        if isinstance(words, str) and SWALLOWED.search(words):
            self.found["crash"].append(words)
        if event["type"] == "goal":
            self._note_goal(event)
        elif event["type"] == "said" and event["text"].endswith("anyway? (yes/no)"):
            self.world.stage.chat(OWNER, "yes")

    def _note_goal(self, goal):
        """The journal says when to look, and no more."""
        bot, state = goal.get("bot", LEAD), goal["state"]
        order = next((order for order in self.orders if (order.bot, order.text) == (bot, goal["title"])), None)
        if goal["title"] == "come":
            order = next((each for each in self.orders if (each.bot, each.text) == (bot, COME.text)), COME)
        if order is None:
            raise LookupError(f"nobody told {bot} to {goal['title']}")
        # Work for one order may meet another before its turn, so each is judged from when it was accepted.
        accepted = self._goals.get((bot, goal["id"])) or self._goals.setdefault((bot, goal["id"]), self.witness.now())
        self._outcomes[order.text] = state, goal["reason"], accepted
        if state in ("completed", "blocked"):
            self.world.stays_until = max(self.world.stays_until, self.world.universe.clock.tick + LINGERS)
        if state == "completed" and (
            order.standing or not order.is_done(Since(self.witness, accepted, bot, goal["reason"]))
        ):
            self.found["false completed"].append(f"{order.text}: {goal['reason']}")

    def _outcome_of(self, order):
        state, reason, accepted = self._outcomes.get(order.text, ("not accepted", "", None))
        if state in ("queued", "active", "paused"):
            is_kept = order.standing and order.is_done(Since(self.witness, accepted, order.bot))
            state = "kept" if is_kept else "put off" if self._is_put_off(order) else "unfinished"
        return {"kind": order.kind, "text": order.text, "outcome": state} | (
            {"reason": reason} if state in ("blocked", "unfinished") else {}
        )

    def _is_put_off(self, order):
        """A "follow me" holds the bot's other orders until "go on"."""
        return not order.standing and any(other.owner_walks_to and other.bot == order.bot for other in self.orders)

    @contextmanager
    def _watchdog(self, minutes):
        clock, ticks = self.world.universe.clock, [-1]

        def look(*_):
            if clock.tick == ticks[-1]:
                raise Hung(f"no game time passed in {STILL_SECONDS} CPU seconds")
            if len(ticks) * STILL_SECONDS >= CPU_SECONDS:
                raise Hung(f"it took over {CPU_SECONDS} CPU seconds")
            ticks.append(clock.tick)

        def give_up(*_):
            raise Hung(f"it took over {CLOCK_SECONDS} seconds")

        def overrun():
            raise Hung("it played on a minute past its limit")

        clock.after(round((minutes + 1) * 60 * TICKS_PER_SECOND), overrun)
        before = signal.signal(signal.SIGPROF, look), signal.signal(signal.SIGALRM, give_up), sys.unraisablehook
        sys.unraisablehook = lambda lost: self.found["crash"].append(f"{lost.exc_value!r} {_where(lost.exc_value)}")
        signal.setitimer(signal.ITIMER_PROF, STILL_SECONDS, STILL_SECONDS)
        alarm = signal.alarm(CLOCK_SECONDS)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            signal.signal(signal.SIGPROF, before[0])
            signal.signal(signal.SIGALRM, before[1])
            signal.alarm(alarm)
            sys.unraisablehook = before[2]


def _where(error) -> str:
    frames = traceback.extract_tb(error.__traceback__)[-6:]
    return "at " + " < ".join(f"{Path(frame.filename).name}:{frame.lineno} {frame.name}" for frame in reversed(frames))


def play(seed: int) -> dict:
    return Episode(seed).play()
