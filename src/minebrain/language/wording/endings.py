"""How a goal ended, in facts that are read from the world."""

from dataclasses import replace

from minebrain.body import Body
from minebrain.building.missing import changes_in_words
from minebrain.language.wording.causes import for_player, of_failure
from minebrain.language.wording.crafts import craft_report
from minebrain.language.wording.earthworks import as_done
from minebrain.language.wording.farms import farm_report
from minebrain.language.wording.orders import phrases
from minebrain.language.wording.phrases import MAX_LISTED, Phrase, joined, shortened, spot
from minebrain.planning.manager import PlanManager
from minebrain.planning.plan import Blocked, Stuck
from minebrain.planning.tracker import Facts, Tracker, tallied
from minebrain.planning.trackers import (
    AtLocation,
    Broken,
    Collect,
    Confirmed,
    Crafted,
    Delivered,
    Harvested,
    Homework,
    InChest,
    Inventory,
    Placed,
    Saved,
    Used,
)
from minebrain.planning.trackers.crafts import Enchanted, Potions
from minebrain.planning.trackers.earthworks import Surveyed
from minebrain.planning.trackers.places import Lit, Switched
from minebrain.planning.trackers.portals import NetherPortal
from minebrain.planning.trackers.portions import Countable, among
from minebrain.planning.trackers.structure import Structure
from minebrain.rules.knowledge import FARMING
from minebrain.rules.nouns import so_many
from minebrain.skills.areas.clearing import Cleared
from minebrain.skills.storage.sorting import kind_of
from minebrain.text import listed
from minebrain.world import Pos
from minebrain.world.cuboid import Cuboid

MAX_SPOTS = 3


def what_was_done(manager: PlanManager, body: Body) -> str:
    """As in "put 40 oak logs in the chest at 5 64 0"."""
    accounts = list(manager.accounts())
    if not manager.has_worked:
        return f"nothing had to be done: {shortened([_already(part, facts) for part, facts in accounts], 'more')}"
    return _told([phrase for part, facts in accounts for phrase in _done(part, facts, body)])


def why_not(blocked: Blocked, manager: PlanManager | None, body: Body) -> str:
    """The cause, what to do about it, and what was done all the same."""
    text = str(blocked)
    why = of_failure(text, blocked.cause) if isinstance(blocked, Stuck) else for_player(text)
    why = why or "I found no way to do it. Say it another way, or in smaller steps"
    begun = (_as_far_as_it_came(part, facts) for part, facts in manager.accounts()) if manager else ()
    done = [phrase for part, facts in filter(None, begun) for phrase in _done(part, facts, body)]
    return f"{why}. So far I {joined(done, done=True)}" if done and manager and manager.has_worked else why


def _told(done: list[Phrase]) -> str:
    words = joined(done, done=True)
    return f"I {words}" if words.startswith(("have ", "am ")) else words


def _as_far_as_it_came(part: Tracker, facts: Facts) -> tuple[Tracker, Facts] | None:
    reading = part.read(facts)
    if reading.done or facts.path in facts.marks or (isinstance(part, Surveyed) and reading.progress):
        return part, facts
    count = round(dict(part)["count"] * reading.progress) if isinstance(part, Countable | Collect | Crafted) else 0
    return (part.model_copy(update={"count": count}), facts) if count else None


def _already(part: Tracker, facts: Facts) -> str:
    match part:
        case Inventory():
            return f"I already have {shortened(_things(among(facts.seen.inventory, part.item, facts)), 'more')}"
        case Potions():
            return f"I already have {phrases(part)[0].what}"
        case Enchanted() if report := craft_report(part, facts):
            return f"I already have {report.what}"
        case AtLocation():
            return f"I am already there, at {spot(facts.seen.cell)}"
        case InChest():
            return f"{_chests(part, facts)} already holds at least {so_many(part.count, part.item)}"
        case Switched():
            return for_player(part.read(facts).detail).replace(" is ", " is already ")
    return f"there was no need to {joined(phrases(part))}"


def _done(part: Tracker, facts: Facts, body: Body) -> list[Phrase]:
    if report := farm_report(part, facts) or craft_report(part, facts):
        return [report]
    asked = phrases(part)
    first = asked[0]
    match part:
        case Inventory() if part.read(facts).done:
            return [Phrase("have", thing) for thing in _things(among(facts.seen.inventory, part.item, facts))]
        case Inventory():  # an earlier step, whose items a later one has used
            return [replace(first, verb="get")]
        case Collect() | Crafted():
            page = "gained" if isinstance(part, Collect) else "crafted"
            return [replace(first, what=thing) for thing in _things(_tally(facts, page, "{}", part.item))] or asked
        case Delivered():
            given = _tally(facts, "delivered", "{}>" + part.player.casefold(), part.item, part.count)
            return [replace(first, what=thing) for thing in _things(given)] or asked
        case InChest():
            moved = _tally(facts, "deeds", part.mode + ">{}", part.item, part.count)
            tail = f"{'from' if part.mode == 'take' else 'in'} {_chests(part, facts)}"
            return [Phrase(first.verb, thing, tail) for thing in _things(moved) or [first.what]]
        case Used():
            key = f"{part.how}>{{}}"
            things = _things(_tally(facts, "deeds", key, part.item, part.count)) or [first.what]
            made = shortened(_things(part.yields(facts)), "more")
            tail = f"into {made}" * bool(part.products(facts) and first.verb != "cook")
            return [Phrase(first.verb, thing, tail) for thing in things]
        case Placed():
            return [replace(first, tail=_spots(part.standing(facts)[-part.count :]) or first.tail)]
        case Broken():
            names = facts.rules.block_members(part.block)
            cells = [at for at, name in body.scratch(Cleared).items() if name in names][-part.count :]
            return [replace(first, tail=_spots(cells) or first.tail)]
        case Harvested() if part.item in FARMING.crops or part.item not in FARMING.produce:
            crops = facts.rules.members(part.item)
            sown = min(tallied(facts, "deeds", [f"replanted>{crop}" for crop in crops]), part.count)
            again = "all" if sown == part.count else f"only {sown}, for want of seeds"
            return [replace(first, tail=f"{first.tail} (replanted {again})".strip())]
        case Surveyed():
            return [as_done(part, facts)]
        case Structure() if not part.over and (site := part.site(facts)):
            called = [name for name, built in facts.memory.buildings.items() if built.site.origin == site.origin]
            notes = [f'called "{name}"' for name in called if name not in (part.kind, part.name)]
            notes += ["unlit, for want of torches"] * (part.kind == "house" and not site.lit)
            notes += filter(None, [for_player(changes_in_words(part.left_out or {}, part.replaced or {}))])
            return [replace(first, tail=" ".join([f"at {spot(site.origin)}", *(f"({note})" for note in notes)]))]
        case AtLocation() if part.read(facts).done:
            here = spot(facts.seen.cell)
            return [first if first.what.endswith(here) else replace(first, tail=f"(I am at {here})")]
        case Saved() if at := facts.memory.places.get(part.place):
            return [replace(first, what=spot(at))]
        case Lit() if not (part.place or part.position):
            return [replace(first, tail=first.tail.replace("here", spot(facts.origin)))]
        case Switched() if at := part.switch(facts):
            return [replace(first, tail=f"at {spot(at)}")]
        case NetherPortal(work="light") if facts.path in facts.marks:  # the bot may be beyond it by now
            return [replace(first, tail="")]
        case NetherPortal() if frame := part.frame(facts):
            return [replace(first, tail=f"at {spot(frame.corner)}")]
        case Homework():
            return [replace(first, tail=_sorted(part, facts))]
        case Confirmed():
            return [Phrase("finish", "it, as its owner confirmed")]
    return asked


def _tally(facts: Facts, page: str, key: str, name: str, most: int | None = None) -> dict[str, int]:
    """By item, what was entered for a name or a tag."""
    counts: dict[str, int] = {}
    for item in facts.rules.members(name):
        count = tallied(facts, page, [key.replace("{}", item, 1)])
        if (count := count if most is None else min(count, most - sum(counts.values()))) > 0:
            counts[item] = count
    return counts


def _things(counts: dict[str, int]) -> list[str]:
    return [so_many(count, item) for item, count in sorted(counts.items(), key=lambda pair: -pair[1])]


def _spots(cells: list[Pos]) -> str:
    if not cells:
        return ""
    if len(cells) > MAX_SPOTS:
        box = Cuboid.about(cells)
        return f"between {spot(box.low)} and {spot(box.high)}"
    return f"at {shortened([spot(at) for at in cells], 'more')}"


def _sorted(part: Homework, facts: Facts) -> str:
    inside = {at: facts.memory.chests.get(at, {}) for at in part.lends(facts)}
    kinds = {at: sorted({kind_of(facts.rules, item) for item in items}) for at, items in inside.items() if items}
    return f"({'; '.join(f'{listed(each)} at {spot(at)}' for at, each in list(kinds.items())[:MAX_LISTED])})" * bool(
        kinds
    )


def _chests(part: InChest, facts: Facts) -> str:
    chests = part.chests(facts)
    used = [at for at in chests if tallied(facts, "deeds", [f"opened>{at}"]) > 0] or chests[:1]
    if part.mode != "take":
        used = [at for at in used if among(facts.memory.chests.get(at, {}), part.item, facts)] or used
    return f"the chest{'s' * (len(used) > 1)} {_spots(used)}".strip()
