"""Orders about fields and livestock, read back and reported."""

from dataclasses import replace

from minebrain.language.wording.phrases import Phrase, place_words
from minebrain.planning.tracker import Facts, Tracker
from minebrain.planning.trackers.farms import Fertilized, Penned, SownField, Tended
from minebrain.rules.nouns import plural, so_many
from minebrain.skills.farms.fields import is_watered

_VERBS = {"fed": "feed", "bred": "breed", "sheared": "shear", "culled": "cull"}


def farm_order(part: Tracker) -> Phrase | None:
    match part:
        case SownField():
            size = " by ".join(map(str, part.size or ()))
            return Phrase("make", f"a {size} field of {plural(part.crop)}".replace("  ", " "), place_words(part.where))
        case Penned(count=int(count), more=False):
            return Phrase("have", so_many(count, part.mob), place_words(part.where) or "in the pen")
        case Penned():
            pen = place_words(part.where).replace("in ", "into ", 1) or "into the pen"
            return Phrase("bring", _head(part.count, part.mob), pen)
        case Tended(how="culled", item=str(item)):
            return Phrase("get", _head(part.count, item), f"from the {plural(part.mob)}, but for a breeding pair")
        case Tended(mob="animals"):
            return Phrase(_VERBS[part.how], "the animals", place_words(part.where))
        case Tended():
            young = part.how == "bred" and part.count
            head = so_many(part.count or 1, part.mob).replace(" ", " young ", 1) if young else None
            place = place_words(part.where) if part.where and part.where.name else ""
            spared = ", but for a breeding pair" * (part.how == "culled")
            return Phrase(_VERBS[part.how], (head or _head(part.count, part.mob)) + spared, place)
        case Fertilized():
            plants = f"on the {plural(part.block or 'crop')} {place_words(part.where)}".strip()
            return Phrase("use", f"{part.count or 'my'} bone meal", plants)
    return None


def farm_report(part: Tracker, facts: Facts) -> Phrase | None:
    match part:
        case SownField() if box := part.box:
            dry = "" if is_watered(facts.blocks, box) else " (it has no water, so it grows slowly)"
            return Phrase("make", f"a field of {so_many(part.count or 1, part.crop)}", f"from {box}{dry}")
        case Fertilized() if (asked := farm_order(part)) and (used := part.done(facts)):
            return replace(asked, what=f"{used} bone meal")
    return None


def _head(count: int | None, name: str) -> str:
    return so_many(count, name) if count else f"the {plural(name)}"
