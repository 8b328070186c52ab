"""One way to set a scene in either world: a stone platform in the sky, with the bot in its middle."""

from contextlib import ExitStack, closing
from itertools import cycle

import pytest

from minebrain.node_bridge import ServerWorld
from minebrain.world import PLAIN, Equip, Pos, Wait, standing_in
from tests.bridge.support import finish, wait_until

ORIGIN = Pos(200, 200, 200)
RADIUS = 8


def at(x, y, z):
    return ORIGIN.offset(x, y, z)


class Stage:
    def __init__(self, world):
        self.world = world
        self.blocks = world.blocks
        self.told = []

    def reset(self):
        self.fill(at(-RADIUS, 0, -RADIUS), at(RADIUS, 6, RADIUS), "air")
        self.fill(at(-RADIUS, -6, -RADIUS), at(RADIUS, -1, RADIUS), "stone")
        self.teleport(ORIGIN)

    @property
    def seen(self):
        return self.world.observe()

    def attempt(self, primitive):
        self.settle()
        return finish(self.world, primitive)

    def do(self, primitive):
        outcome = self.attempt(primitive)
        assert outcome.failure is None, f"{primitive}: {outcome.failure}"
        return outcome

    def cause_of(self, primitive):
        failure = self.attempt(primitive).failure
        return failure and failure.cause

    def hold(self, item, count=1):
        self.give(item, count)
        self.do(Equip(item))

    def until(self, condition):
        self.settle()
        return wait_until(self.world, condition)

    def events(self, kind):
        self.told += self.world.events()
        return [event for event in self.told if isinstance(event, kind)]

    def entities(self, kind):
        return [e for e in self.seen.entities if e.kind == kind and e.position.y > ORIGIN.y - 7]

    def door(self, cell, facing):
        for y, half in enumerate(["lower", "upper"]):
            self.set_block(cell.offset(y=y), "oak_door", half=half, facing=facing, open="false")


class SimStage(Stage):
    def __init__(self, world):
        super().__init__(world)
        self.unsettled = True
        self.reset()

    def __getattr__(self, name):
        """Scenes are set by the simulator's own stage."""
        self.unsettled = True
        return getattr(self.world.stage, name)

    def settle(self):
        if self.unsettled:
            self.unsettled = False
            finish(self.world, Wait(1))

    def let_loose(self, kind, cell):
        self.spawn(kind, cell)

    def kill_bot(self):
        self.set_vitals(health=0)

    def visitor(self, name, cell):
        self.add_player(name, cell)
        return lambda text: self.chat(name, text)


class ServerStage(Stage):
    """Scenes are set by the bot's own commands, so any server on which it is an operator will do."""

    MARKER = at(RADIUS, -8, RADIUS)

    def __init__(self, world, address, *, ours):
        super().__init__(world)
        self.address = address
        self.visitors = ExitStack()
        self.ours = ours
        self.markers = cycle(["white_wool", "black_wool", "red_wool"])
        self.unsettled = False
        for line in ["difficulty normal", "gamerule doMobSpawning false", "time set day"]:
            self.command(line)

    def reset(self):
        self.world.cancel()
        if self.blocks.at(self.MARKER) is None:
            self.teleport(ORIGIN)
            corners = [at(x, 0, z) for x in (-RADIUS, RADIUS) for z in (-RADIUS, RADIUS)]
            wait_until(self.world, lambda: all(map(self.blocks.at, corners)))
        super().reset()
        # Mobs leave drops, so the second sweep is for those.
        for _ in range(2):
            self.command("kill @e[type=!player,distance=..24]")
        self.command("clear @s")
        if self.seen.creative:
            self.set_creative(False)
        if self.ours:
            self.set_vitals(20, 20)
        self.until(lambda: not self.entities("player"))  # the last scene's visitor has left
        self.world.events()
        self.told.clear()

    def command(self, line):
        self.unsettled = True
        self.world.command(line)

    def our_command(self, line):
        if not self.ours:
            pytest.skip(f"vanilla has no command like {line.split()[0]}")
        self.command(line)

    def settle(self):
        """Commands run in order, so once a marker block shows, those before it have run."""
        if self.unsettled:
            marker = next(name for name in self.markers if name != self.blocks.name(self.MARKER))
            self.set_block(self.MARKER, marker)
            self.unsettled = False
            wait_until(self.world, lambda: self.blocks.name(self.MARKER) == marker)
            finish(self.world, Wait(1))

    def set_block(self, cell, name, **properties):
        state = ",".join(f"{key}={value}" for key, value in properties.items())
        self.command(f"setblock {_words(cell)} {name}" + (f"[{state}]" if state else ""))

    def fill(self, a, b, name):
        self.command(f"fill {_words(a)} {_words(b)} {name}")

    def give(self, item, count, components=PLAIN, damage=0):
        levels = ",".join(f"{name}:{level}" for name, level in components.enchantments)
        parts = [
            damage and f"damage={damage}",
            levels and f"{'stored_' * (item == 'enchanted_book')}enchantments={{levels:{{{levels}}}}}",
            components.potion and f"potion_contents={{potion:{components.potion}}}",
            components.name and f"""custom_name='"{components.name}"'""",
        ]
        written = ",".join(filter(None, parts))
        self.command(f"give @s {item}{written and f'[{written}]'} {count}")

    def give_worn(self, item, uses_left, components=PLAIN):
        self.give(item, 1, components, damage=self.world.rules.items[item].durability - uses_left)

    def set_level(self, level):
        self.command(f"xp set @s {level} levels")

    def spawn_villager(self, profession, cell, offers):
        """A chat line is short, so two offers are the most."""

        def written(offer):
            stacks = [*zip(("buy", "buyB"), offer.price, strict=False), ("sell", (offer.gives, offer.amount))]
            listed = ",".join(f"{key}:{{id:{item},count:{count}}}" for key, (item, count) in stacks)
            return f"{{maxUses:{offer.uses},{listed}}}"

        career = f"VillagerData:{{profession:{profession}}},Offers:{{Recipes:[{','.join(map(written, offers))}]}}"
        self.command(f"summon villager {_words(cell)} {{NoAI:1,{career}}}")

    def teleport(self, cell):
        self.command(f"tp @s {_words(standing_in(cell))}")

    def spawn(self, kind, cell, name=None, tamed=False):
        traits = ["NoAI:1b"] if kind not in ("zombie", "skeleton") else []
        traits += [f"""CustomName:'"{name}"'"""] if name else []
        traits += ["Owner:[I;1,2,3,4]"] if tamed else []
        self.command(f"summon {kind} {_words(standing_in(cell))} {{{','.join(traits)}}}")

    def let_loose(self, kind, cell):
        """Unlike a spawned one, it moves about."""
        self.command(f"summon {kind} {_words(standing_in(cell))}")

    def set_time(self, time):
        self.command(f"time set {time}")

    def set_creative(self, creative):
        self.command(f"gamemode {'creative' if creative else 'survival'} @s")

    def set_vitals(self, health=None, food=None):
        self.our_command(f"vitals @s {health or 20} {20 if food is None else food}")

    def protect(self, a, b):
        self.our_command(f"protect {_words(a)} {_words(b)}")

    def kill_bot(self):
        self.command("kill @s")

    def visitor(self, name, cell):
        other = self.visitors.enter_context(closing(ServerWorld(self.address, username=name)))
        self.command(f"tp {name} {_words(standing_in(cell))}")
        return other.say


def _words(point):
    return " ".join(map(str, point))
