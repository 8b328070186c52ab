"""Lists of items, blocks or mobs, with their amounts."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatch
from fractions import Fraction
from functools import partial

from minebrain.errors import BadInput
from minebrain.language.lexicon import PRONOUNS, Words
from minebrain.language.order import PlayerOrder, Thing, Unreadable
from minebrain.planning.trackers.deeds import MONSTERS
from minebrain.planning.trackers.items import MAX_TRACKED
from minebrain.rules import vocabulary
from minebrain.rules.amounts import A_FEW, COME_IN_PAIRS, Quantity, count_of, entries, items_named, leading_quantity
from minebrain.rules.knowledge import FARMING
from minebrain.rules.lookup import (
    MAX_NAME_LENGTH,
    Ambiguous,
    UnknownName,
    item_meanings,
    read_block,
    read_mob,
    root_words,
)

EVERYTHING = vocabulary.KINDS["everything"]
_EXCEPT = re.compile(r"(?: ,)? (?:except(?: for)?|but(?: not| keep| leave)?|apart from|other than|besides|excluding) ")
_ALL_BUT = re.compile(r"all (?:but|except) (\w+) (?:of )?(?:the |your |my |our )?(.+)")
_HELD = re.compile(r" (?:that )?(?:you|u|youve) (?:have(?: got)?|got|are carrying|carry|(mined|collected|found))$")
_PARTING = ("give", "bring", "hand", "drop", "toss", "put", "store")  # verbs for what is held
_OF_THEM = ("get", "grab", "fetch", "make", "craft", "give", "gimme", "bring", "sell")  # "give me 10"
WORDS = ("except", "apart", "other", "than", "besides", "excluding", "carrying", "nearest", "closest", "nearby")

Namer = Callable[[str, Quantity, PlayerOrder], list[str]]


def items(words: Words, order: PlayerOrder) -> list[Thing]:
    return _things(words, order, _items)


def raw(words: Words, order: PlayerOrder) -> list[Thing]:
    return _things(words, order, _raw)


def blocks(words: Words, order: PlayerOrder) -> list[Thing]:
    return _things(words, order, _blocks)


def plants(words: Words, order: PlayerOrder) -> list[Thing]:
    return _things(words, order, _plants)


def mobs(words: Words, order: PlayerOrder) -> list[Thing]:
    text, spare = _all_but(_without_nearest(words))
    found = []
    for quantity, name, part in _entries(text, order):
        mob = MONSTERS if _root(name) in vocabulary.MONSTERS else read_mob(order.rules, name)
        if quantity.stacks or (quantity.number and quantity.number.denominator > 1 and not quantity.definite):
            raise Unreadable(f'Cannot tell how many "{part}" are. Give the number itself.')
        several = quantity.every or _is_plural(name) or mob in vocabulary.SAME_IN_THE_PLURAL
        several &= not re.match("(?:that|this) ", part)
        number = int(1 if quantity.number is None else quantity.number) * (1 + quantity.pairs)
        found.append(_thing(mob, name, quantity, several, A_FEW, partial(int, number)))
    return _sparing(found, spare)


def whole(things: list[Thing]) -> list[Thing]:
    """For verbs of what is at hand: with no number, "drop dirt" means all of it."""
    return [thing if thing.counted or thing.share else replace(thing, share="all") for thing in things]


def is_several(name: str) -> bool:
    """Of a name that could mean two items: "the iron" is all of it, though "the iron ingot" is one."""
    word = _EXCEPT.split(name.casefold())[0].split()[-1]
    return word not in ("armor", "armour", "tools") and (_is_plural(word) or _root(word) in vocabulary.UNCOUNTED)


def one_or_all(things: list[Thing]) -> list[Thing]:
    """For verbs of the world: "the door" is the nearest one, and "the doors" are all in sight."""
    return [
        replace(thing, share=None, count=1) if thing.share == "all" and not thing.several else thing for thing in things
    ]


def _things(words: Words, order: PlayerOrder, namer: Namer) -> list[Thing]:
    text, spare = _all_but(_without_nearest(words))
    text, *excepted = _EXCEPT.split(text, maxsplit=1)
    if held := _HELD.search(text):
        text = re.sub("^(?:whatever|what)$", "everything", text[: held.start()])
        if held[1] and vocabulary.KINDS.get(_root(text.split()[-1])) == EVERYTHING:
            # What it mined is what the last order got. Its own gear was never collected.
            text, excepted = ("all of them", excepted) if held[1] == "mined" else (text, [*excepted, "tools, armor"])
    text = re.sub(r"(?<=\d) (?:pieces|pcs)$", "", text)
    text = re.sub(r"^(it|them|em) all$", r"all of \1", text)
    is_an_amount = (
        re.fullmatch(r"some|a few|\d+|(?:a|half a|\d+) stacks?", text)
        and order.spoken_of
        and order.clause[0] in _OF_THEM
    )
    if is_an_amount or re.fullmatch(r"(?:(?:\d+|some|a few|a stack) )?more|another(?: \d+)?|half", text):
        text += " of them"
    found: list[Thing] = []
    for quantity, name, part in _entries(text, order):
        follows = bool(found and found[-1].share and name.endswith(part))  # "the logs and planks"
        quantity.definite |= bool(held) or follows
        found += (
            _spoken_of(name, quantity, part, order) if name in PRONOUNS else _named(name, quantity, part, order, namer)
        )
    if over := [thing.name for thing in found if thing.count > MAX_TRACKED]:
        raise BadInput(f"A goal can ask for at most {MAX_TRACKED:,} {over[0]}. Ask for less.")
    return _sparing(_except(found, ", ".join(excepted), order) if excepted else _summed(found), spare)


def _all_but(text: str) -> tuple[str, int]:
    """The words without the number of "all but 2 logs" or "the logs but keep 2", and that number."""
    if (front := _ALL_BUT.fullmatch(text)) and (spare := _number(front[1])):
        return f"all the {front[2]}", spare
    things, *rest = _EXCEPT.split(text, maxsplit=1)
    if rest and (spare := _number(rest[0].removesuffix(" of them"))):
        return things, spare
    return text, 0


def _number(text: str) -> int:
    quantity, name = leading_quantity([*text.split(), "?"])
    is_plain = name == "?" and not (quantity.stacks or quantity.pairs or quantity.vague or quantity.more)
    number = quantity.number or Fraction(text == "one")
    return int(number) if is_plain and number.denominator == 1 else 0


def _sparing(things: list[Thing], spare: int) -> list[Thing]:
    if not spare:
        return things
    thing = things[0]
    if len(things) > 1 or thing.counted or thing.keep or thing.share == "half" or thing.name == EVERYTHING:
        raise Unreadable('I can keep back a number of one kind only, as in "all the logs but 2".')
    return [replace(thing, share="all", several=True, spare=spare)]


def _entries(text: str, order: PlayerOrder) -> Iterator[tuple[Quantity, str, str]]:
    for quantity, name, part in entries(order.rules, text):
        if len(name) > MAX_NAME_LENGTH:  # a description, which is for a model
            raise UnknownName("item", name, ())
        yield quantity, name, part


def _without_nearest(words: Words) -> str:
    """The nearest is what every verb takes."""
    return re.sub(r"\b(?<=the )(?:nearest|closest|nearby) ", "", " ".join(words))


def _named(name: str, quantity: Quantity, part: str, order: PlayerOrder, namer: Namer) -> list[Thing]:
    found, rules = [], order.rules
    for meant in namer(name, quantity, order):
        if meant == EVERYTHING:
            if quantity.vague or quantity.single or quantity.stacks or (quantity.number or 0) >= 1:
                raise Unreadable(f'Cannot tell what "{part}" means. Name the item.')
            quantity.definite = True
        is_set = _root(name).endswith(("tool", "armor", "set")) and not meant.startswith("#")
        plural = _is_plural(name) and not is_set and not meant.endswith(COME_IN_PAIRS)
        several = quantity.every or plural or meant in vocabulary.KINDS.values() or _noun(name) in vocabulary.UNCOUNTED
        item = meant if rules.members(meant) else next(iter(rules.items))
        useful = 1 if is_set else _useful(meant, quantity, order)
        if _noun(name) == "tree" and not quantity.number and quantity.vague in (None, "few") and "log" in meant:
            useful = count_of(rules, item, replace(quantity, number=Fraction(A_FEW)), part)
        said = part if "log" in meant else meant  # only a tree that is felled is several items
        found.append(_thing(meant, name, quantity, several, useful, partial(count_of, rules, item, quantity, said)))
    return found


def _thing(meant: str, name: str, quantity: Quantity, several: bool, useful: int, count: Callable[[], int]) -> Thing:
    thing = Thing(meant, more=quantity.more, several=several, noun=_noun(name))
    numbered = quantity.number is not None or quantity.stacks or quantity.pairs
    if quantity.definite and quantity.number == Fraction(1, 2) and not quantity.stacks:
        return replace(thing, share="half", several=True, counted=False)
    if numbered or (quantity.single and not quantity.vague):
        if (number := count()) < 1:
            raise BadInput(f"The number of {name} must be at least 1.")
        return replace(thing, count=number, exact=True)
    if quantity.vague:
        return replace(thing, count=useful)
    return replace(
        thing, count=useful if several else count(), counted=False, share="all" if quantity.definite else None
    )


def _useful(item: str, quantity: Quantity, order: PlayerOrder) -> int:
    in_bulk = any(fnmatch(item, pattern) for pattern in vocabulary.IN_BULK)
    if item.endswith(COME_IN_PAIRS) or (item in order.rules.items and order.rules.items[item].stack_size == 1):
        return 1 if item.endswith(COME_IN_PAIRS) or quantity.vague == "some" else A_FEW
    if quantity.vague == "lots":
        return vocabulary.USEFUL["lots" if in_bulk else "lots of anything"]
    if item == vocabulary.KINDS["food"]:
        return vocabulary.USEFUL["meals"]
    return vocabulary.USEFUL["bulk"] if in_bulk and quantity.vague != "few" else A_FEW


def _spoken_of(pronoun: str, quantity: Quantity, part: str, order: PlayerOrder) -> list[Thing]:
    things = order.spoken_of
    if not things or (len(things) > 1 and part != pronoun and not quantity.every):
        raise Unreadable(f'Cannot tell what "{part}" means. Name the item.')
    first = things[0]
    if quantity.number == Fraction(1, 2) and not quantity.stacks:
        return [replace(first, share="half") if first.share else replace(first, count=max(first.count // 2, 1))]
    if quantity.number or quantity.stacks or quantity.single or pronoun == "one":
        return [Thing(first.name, count_of(order.rules, first.name, quantity, part), exact=True, more=quantity.more)]
    if quantity.vague:
        return [Thing(first.name, _useful(first.name, quantity, order), more=quantity.more)]
    return [
        replace(thing, share="all", several=True) if quantity.every else replace(thing, more=quantity.more)
        for thing in things
    ]


def _except(things: list[Thing], text: str, order: PlayerOrder) -> list[Thing]:
    kept: list[str] = []
    for quantity, name, part in entries(order.rules, text):
        if quantity.number or quantity.stacks or quantity.vague or quantity.single:
            raise Unreadable(f'Cannot keep back a number of things, as in "{part}". Name the kinds to keep.')
        kind = vocabulary.KINDS.get(_root(name)) or vocabulary.LOGS.get(name)
        kept += [kind] if kind else item_meanings(order.rules, name) or items_named(order.rules, name)
    if any(thing.counted for thing in things):
        raise Unreadable('"Except" goes with "everything" or "all". With a number, name the kind that you want.')
    return [replace(thing, share=thing.share or "all", several=True, keep=tuple(kept)) for thing in things]


def _summed(things: list[Thing]) -> list[Thing]:
    totals: dict[object, Thing] = {}
    for thing in things:
        same = totals.get(key := (thing.name, thing.more, thing.share))
        totals[key] = replace(thing, count=thing.count + same.count) if same else thing
    return list(totals.values())


def _items(name: str, quantity: Quantity, order: PlayerOrder) -> list[str]:
    """Of a word that could mean several items, "the iron" is that which is held."""
    kind = vocabulary.KINDS.get(_root(name))
    if kind and (quantity.definite or kind not in (vocabulary.KINDS["tool"], vocabulary.KINDS["armor"])):
        return [kind]
    if name == "seeds" and quantity.definite and not quantity.number and order.says(*_PARTING):
        seeds = [item for item in order.speaker.context.held if item.endswith("_seeds")]
        if seeds and not order.says("from"):
            return seeds
    try:
        return items_named(order.rules, vocabulary.LOGS.get(name, name))
    except Ambiguous as doubt:
        carried = order.speaker.context.held
        held = [item for item in carried if item in doubt.options or (_root(name) == "ore" and item.startswith("raw_"))]
        if (
            held
            and not order.says("from", "withdraw", "take")
            and (quantity.definite or order.says(*_PARTING))
            and (len(held) == 1 or not quantity.number)
        ):
            return held
        if kind and order.says("put", "wear", "equip", "drop", "store", "off"):
            return [kind]
        raise


def _raw(name: str, quantity: Quantity, order: PlayerOrder) -> list[str]:
    held = order.speaker.context.held
    if _root(name) in ("ore", "everything", "all") and (found := [item for item in held if _is_raw(item, name, order)]):
        return found
    if (item := vocabulary.RAW.get(_root(name))) is None:
        return _items(name, quantity, order)
    return [other for other in item_meanings(order.rules, name) if other.endswith("_ore") and other in held] or [item]


def _is_raw(item: str, name: str, order: PlayerOrder) -> bool:
    is_ore = item.startswith("raw_") or item.endswith("_ore")
    return bool(order.rules.smelted(item) and (is_ore or (_root(name) != "ore" and order.rules.items[item].food)))


def _blocks(name: str, quantity: Quantity, order: PlayerOrder) -> list[str]:
    """An item that no block is, such as an ingot, stands for itself."""
    if weeds := vocabulary.WEEDS.get(_root(name)):
        return [weeds[0]]
    try:
        return [read_block(order.rules, vocabulary.LOGS.get(name, name))]
    except BadInput:
        with suppress(BadInput):
            return [
                order.rules.items[item].places or item for item in items_named(order.rules, name) if item[0] != "#"
            ] or [read_block(order.rules, name)]
        raise


def _plants(name: str, quantity: Quantity, order: PlayerOrder) -> list[str]:
    if sapling := vocabulary.PLANTED.get(_root(name)):
        return [sapling]
    return [FARMING.seeds.get(item, item) for item in _items(name, quantity, order)]


def _root(name: str) -> str:
    return " ".join(root_words(name))


def _noun(name: str) -> str:
    return root_words(name.partition(" of ")[0])[-1]


def _is_plural(name: str) -> bool:
    word = name.partition(" of ")[0].split()[-1]
    return word in vocabulary.IRREGULAR_PLURALS or (word.endswith("s") and not word.endswith(("ss", "us", "lapis")))
