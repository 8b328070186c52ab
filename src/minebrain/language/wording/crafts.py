"""Orders to enchant, repair, trade and brew, read back and reported."""

from collections.abc import Mapping
from dataclasses import replace

from minebrain.body.merchants import in_words
from minebrain.language.wording.phrases import Phrase, shortened
from minebrain.planning.tracker import Facts, Tracker
from minebrain.planning.trackers import Delivered
from minebrain.planning.trackers.crafts import Enchanted, Potions, Repaired, Traded
from minebrain.planning.trackers.deeds import Deed
from minebrain.rules.enchanting.gear import NONE
from minebrain.rules.knowledge import BARTERING, TRADING
from minebrain.rules.nouns import plural, singular, so_many
from minebrain.rules.potions import potion_words
from minebrain.skills.enchanting.choosing import Wish, candidates


def craft_order(part: Tracker) -> Phrase | None:
    match part:
        case Enchanted() if part.enchantment == NONE:
            return Phrase("disenchant", f"the {singular(part.item)}")
        case Enchanted(which="held"):
            return Phrase("enchant", f"the {singular(part.item)}", f"with {part.wish}" * bool(part.enchantment))
        case Enchanted():
            return Phrase("get" if part.which == "new" else "have", so_many(part.count, part.item), f"with {part.wish}")
        case Delivered(enchantment=str(enchantment)):
            return Phrase(f"give {part.player}", so_many(part.count, part.item), f"with {Wish(part.item, enchantment)}")
        case Potions(player=str(player)):
            return Phrase(f"give {player}", potion_words(part.bottle, part.count))
        case Potions():
            verb = {"held": "have", "new": "brew", "drunk": "drink"}[part.how]
            return Phrase(verb, potion_words(part.bottle, part.count))
        case Deed(deed="bartered"):
            return Phrase("barter", so_many(part.count, BARTERING.price), "with piglins")
        case Repaired():
            return Phrase("repair", f"the {singular(part.item)}")
        case Traded(how="seen"):
            return Phrase("check", f"the offers of the {part.profession or plural(TRADING.villager)}")
        case Traded():
            who = f"the {part.profession}" if part.profession else f"a {TRADING.villager}"
            if not part.item:
                return Phrase("sell", who, "what it buys of what I carry")
            what = (
                so_many(part.count or 1, part.item) if part.count or part.how == "bought" else f"my {plural(part.item)}"
            )
            what += f" with {Wish(part.item, part.enchantment, part.level)}" * bool(part.enchantment)
            return Phrase("buy", what, f"from {who}") if part.how == "bought" else Phrase("sell", what, f"to {who}")
    return None


def craft_report(part: Tracker, facts: Facts) -> Phrase | None:
    if not (asked := craft_order(part)):
        return None
    match part:
        case Enchanted() if part.enchantment != NONE and (results := part.results(facts)):
            return Phrase("have", shortened(list(map(in_words, results)), "more"))
        case Enchanted() if part.enchantment != NONE:  # an earlier step, whose item a later one has handed on
            return replace(asked, verb="get")
        case Potions(how="held", player=None) if not part.read(facts).done:  # likewise
            return replace(asked, verb="brew")
        case Repaired():
            mended = [item for item in facts.rules.members(part.item) if facts.tally.get(f"deeds:repaired>{item}")]
            for stack in candidates(facts.rules, facts.seen, facts.memory, mended)[:1]:
                uses = f"({stack.uses_left} of {facts.rules.items[stack.item].durability} uses left)"
                return Phrase("repair", f"the {singular(stack.item)}", uses)
        case Traded(how="seen"):
            known = [each for each in facts.memory.merchants.values() if part.profession in (None, each.profession)]
            return replace(
                asked, tail=f"({'; '.join(dict.fromkeys(str(e) for e in known if e.day == facts.seen.day))})"
            )
        case Traded() if wares := part.wares(facts):
            is_short = part.how == "sold" and part.moved(facts) < (part.count or 0)
            tail = f"for {_amounts(part.returns(facts))}" + " (it takes only whole lots)" * is_short
            return Phrase(asked.verb, _amounts(wares), tail)
    return asked


def _amounts(counts: Mapping[str, int]) -> str:
    return shortened([so_many(count, item) for item, count in counts.items()], "more")
