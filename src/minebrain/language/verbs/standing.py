"""Standing orders: keeping something true, following, guarding and staying."""

import re
from collections.abc import Sequence

from minebrain.actions.registry import Json
from minebrain.errors import BadInput
from minebrain.language.grammar import Family
from minebrain.language.lexicon import Words, word_at
from minebrain.language.order import PlayerOrder, Thing, Unreadable
from minebrain.language.parts.places import HERE, PlacePhrase
from minebrain.rules import vocabulary
from minebrain.rules.knowledge import FARMING

family = Family("Keep")

_FOR_GOOD = "[forever|until i say (stop|so)|until i tell you to stop|from now on|at all times|all the time]"
_THERE = "(here|there|put|where you are|right (here|there)|over here)"
_WHEN = "(whenever|when|every time|each time|as soon as|once|as)"
_RIPE = (
    "([its|it is|theyre|they are|it gets|they get] [fully] (ripe|ready|grown)|it (ripens|grows)|they (ripen|grow)"
    "|needed|possible)"
)
_LOW = "(it (runs|gets|is) (low|out|empty)|its (low|empty)|needed)"
_GUARD = "(guard|protect|defend|watch over|patrol|look after|keep watch (over|on|at)|stand guard (at|over|by))"
_MONSTERS = "[the] (monsters|mobs)"


@family.reads(
    f"keep {{chest}} (stocked|filled|supplied|topped up) [up] with [at least] {{things}} {_FOR_GOOD}",
    "keep the chest stocked with 64 logs",
)
@family.reads(f"(keep|maintain|always (keep|have)) [at least] {{things}} [stocked] (in|inside) {{chest}} {_FOR_GOOD}")
@family.reads("(make sure|ensure) [that] {chest} always (has|holds|contains) [at least] {things}")
@family.reads("(make sure|ensure) [that] (there is|there are|theres) always [at least] {things} in {chest}")
@family.reads("keep {chest} [stocked] at {things} | (stock|fill) {chest} with {things} (at all times|from now on)")
@family.reads(f"(stock|restock|refill|top up) {{chest}} (with|to) {{things}} {_WHEN} {_LOW}")
def _stocked(order: PlayerOrder, chest: Json, things: list[Thing]) -> Json | None:
    if any(thing.share or thing.more for thing in things):
        return None
    return _kept([{"type": "container", "item": t.name, "count": _amount(t, order), **chest} for t in things])


@family.reads(
    f"keep [at least] {{things}} (on you|with you|on hand|in your inventory) {_FOR_GOOD}", "keep 16 torches on you"
)
@family.reads("always (have|carry|keep) [at least] {things} [on you|with you|on hand|in your inventory]")
def _carried(order: PlayerOrder, things: list[Thing]) -> Json | None:
    if not all(thing.counted and not thing.more for thing in things):
        return None
    return _kept([{"type": "inventory", "item": thing.name, "count": thing.count} for thing in things])


@family.reads(f"(harvest|reap|pick) {{things}} [{{place}}] [and replant [it|them]] {_WHEN} {_RIPE}")
@family.reads("harvest {things} whenever it is ripe", "harvest the wheat whenever it is ripe")
@family.reads("keep {things} [{place}] harvested [and replanted]")
def _harvested(order: PlayerOrder, things: list[Thing], place: PlacePhrase | None = None) -> Json | None:
    if not all(thing.name in (vocabulary.KINDS["crop"], *FARMING.produce) for thing in things):
        return None
    if any(thing.keep or thing.share == "half" or (thing.counted and not thing.share) for thing in things):
        return None
    return _harvest([thing.name for thing in things], place)


@family.reads(f"harvest [(the|my|our) (field|farm)] {_WHEN} {_RIPE} | keep (the|my|our) (field|farm) harvested")
@family.reads("(tend [to]|look after|take care of) (the|my|our) (field|farm|crops)")
def _tended(order: PlayerOrder) -> Json:
    return _harvest([vocabulary.KINDS["crop"]], None)


@family.reads("keep {words} (shut|closed|open|lit|lit up|on|off)", "keep the gate shut")
def _kept_so(order: PlayerOrder, words: Words) -> Json | None:
    last = order.clause[-1]
    verb = {"shut": "close", "closed": "close", "open": "open", "on": "turn on", "off": "turn off"}.get(
        last, "light up"
    )
    return _again(order, [*(word_at(word, last.span) for word in verb.split()), *words])


@family.reads(
    f"(follow|come with|stay with|stick with|stay (close to|near|by|next to|behind)) {{player}} [around|everywhere]"
    f" {_FOR_GOOD}",
    "follow me",
)
@family.reads(
    "keep (following|up with) {player} | follow | come along | tag along | stay close | keep up | heel "
    "| walk with {player}"
)
def _follow(order: PlayerOrder, player: str | None = None) -> Json:
    return {"type": "at_post", "player": player or order.me}


@family.reads(f"({_GUARD}|cover|escort) {{player:known_player}} [(from|against) {_MONSTERS}] {_FOR_GOOD}")
@family.reads(f"{_GUARD} (me|us) [(from|against) {_MONSTERS}] {_FOR_GOOD} | (cover|escort) me", "guard me")
@family.reads(
    f"watch my back | be my (bodyguard|guard) | keep (me|us) safe | keep {_MONSTERS} (off [of]|away from) (me|us)"
)
@family.reads(f"{_GUARD} (me|us) (from|against) {{mobs}}")
def _guard_player(order: PlayerOrder, player: str | None = None, mobs: Sequence[Thing] = ()) -> Json | None:
    if not all(mob.name in order.rules.mobs and order.rules.mobs[mob.name].hostile for mob in mobs):
        return None
    return {"type": "at_post", "player": player or order.me, "guard": True}


@family.reads(f"{_GUARD} (the|my|our) (base|home|camp) [(from|against) {_MONSTERS}] {_FOR_GOOD}", "guard the base")
def _guard_base(order: PlayerOrder) -> Json:
    """With no home, the base is where the order was given."""
    saved = (name for name in ("base", "camp", "home") if name in order.speaker.context.places)
    return {
        "type": "at_post",
        "where": next((name for name in saved if name == "home" or order.says(name)), HERE),
        "guard": True,
    }


@family.reads(
    f"{_GUARD} (here|(this|the) (place|spot|area)) {_FOR_GOOD} | (stand guard|keep watch|guard|patrol) [here]"
)
@family.reads(f"{_GUARD} {{spot}} [(from|against) {_MONSTERS}] {_FOR_GOOD}")
@family.reads(f"keep {{spot}} (safe|(clear|free) of {_MONSTERS}) | keep {_MONSTERS} (away from|out of) {{spot}}")
def _guard_place(order: PlayerOrder, spot: PlacePhrase | None = None) -> Json:
    if spot and spot.kind == "player":
        return {"type": "at_post", "player": spot.target, "guard": True}
    return {"type": "at_post", "where": spot.where if spot else HERE, "guard": True}


@family.reads(
    f"(stay|wait|stand|remain|sit) {_THERE} [for me|until i (come|get) back|until im back] {_FOR_GOOD}"
    " [[,|and] (dont|do not) move]",
    "stay here",
)
@family.reads("stay | sit | sit tight | hold [your|this] position")
def _stay(order: PlayerOrder) -> Json:
    """ "Here" is by the speaker, unless they have sent the bot somewhere first."""
    own = order.speaker.context.position
    sent = order.earlier[-1] if order.earlier and order.earlier[-1]["type"] == "location" else {}
    if to := sent.get("where") or sent.get("place") or " ".join(map(str, sent.get("position", ()))):
        return {"type": "at_post", "where": to}
    return {"type": "at_post", "where": " ".join(map(str, own)) if own and not order.says(HERE) else HERE}


@family.reads(f"(stay|wait|remain) {{place}} {_FOR_GOOD} | stay home")
def _stay_at(order: PlayerOrder, place: PlacePhrase | None = None) -> Json:
    return {"type": "at_post", "where": place.where if place else "home"}


@family.reads("keep [on] {words}", "keep harvesting the carrots")
def _keep_doing(order: PlayerOrder, words: Words) -> Json | None:
    once = _doing(order, words)
    return once and _for_good(once)


@family.reads("(mind|start) {words}")
def _start_doing(order: PlayerOrder, words: Words) -> Json | None:
    """As in "would you mind making 4 sticks"."""
    return _doing(order, words)


@family.reads("keep {chest} (stocked|full|filled|topped up) [(of|with) {words}]")
def _how_much(order: PlayerOrder, chest: Json, words: Words = ()) -> None:
    if not words or order.says("full"):
        raise Unreadable('Say how many of what, as in "keep the chest stocked with 64 logs".')


@family.reads("always {words}")
def _always(order: PlayerOrder, words: Words) -> Json | None:
    return _again(order, words)


def when_ripe(words: Words) -> Words | None:
    """Where all of a line is to be done each time that a crop is ripe, the line without the words that say so."""
    text = " ".join(words)
    if found := re.fullmatch(
        r"(when|whenever|once) (.+) (?:is|are|gets?) (?:ripe|ready|grown)(?: ,)? harvest (?:it|them)(.*)", text
    ):
        crop, rest = len(found[2].split()), len(found[3].split())
        return [words[-rest - 2], *words[1 : 1 + crop], *words[len(words) - rest :]]
    ripe = r" (?:when|whenever) (?:its |it is |theyre |they are )?(?:ripe|ready|grown)\b"
    if (
        words
        and words[0] == "harvest"
        and re.search(r" (?:and|then) (?!replant)", text)
        and (found := re.search(ripe, text))
    ):
        before = len(text[: found.start()].split())
        return [*words[:before], *words[before + len(found[0].split()) :]]
    return None


def _again(order: PlayerOrder, words: Words) -> Json | None:
    """Any order, done whenever it can be."""
    once = _once(order, words)
    return once and _for_good(once)


def _doing(order: PlayerOrder, words: Words) -> Json | None:
    """An order whose verb ends in -ing."""
    if (stem := words[0].removesuffix("ing")) == words[0]:
        return None
    readings = (_once(order, [word_at(verb, words[0].span), *words[1:]]) for verb in (stem, f"{stem}e", stem[:-1]))
    return next(filter(None, readings), None)


def _once(order: PlayerOrder, words: Words) -> Json | None:
    clause = order.clause
    try:
        return order.read_again(words, order)
    except BadInput:
        return None
    finally:
        order.clause = clause


def _for_good(once: Json) -> Json:
    return once if once["type"] in ("kept", "at_post") else _kept([once])


def _harvest(crops: list[str], place: PlacePhrase | None) -> Json:
    where = {"where": place.where} if place else {}
    each = [Thing(crop, share="all", several=True).condition(type="harvested", item=crop, **where) for crop in crops]
    return _kept(each)


def _amount(thing: Thing, order: PlayerOrder) -> int:
    """With no number, a stack."""
    return thing.count if thing.counted else order.rules.items[order.rules.members(thing.name)[0]].stack_size


def _kept(parts: list[Json]) -> Json:
    return {"type": "kept", "of": parts}
