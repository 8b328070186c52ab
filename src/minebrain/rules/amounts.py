"""Lists of things with their numbers: "2 stacks of torches, a bed and 5 more logs"."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from minebrain.errors import BadInput
from minebrain.rules.lookup import Ambiguous, item_meanings, plain, read_item, root_words
from minebrain.rules.nouns import plural
from minebrain.rules.rulebook import Rules
from minebrain.text import one_line

MAX_COUNT = 1_000_000  # of any one item, in a list, a suite or a request to the solver
MAX_LIST_LENGTH = 2_000  # characters
A_FEW = 3
LOGS_A_TREE = 5

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: value for value, word in enumerate(_SMALL.split())}
_NUMBERS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), start=2)}
_FACTORS = {"couple": 2, "dozen": 12, "hundred": 100, "thousand": 1000}
_FRACTIONS = {"half": Fraction(1, 2), "quarter": Fraction(1, 4)}
_MORE = {"more", "another", "extra", "additional", "new", "fresh", "spare"}
_VAGUE = {
    **dict.fromkeys(("few", "several", "handful"), "few"),
    **dict.fromkeys(("some", "sum", "bit"), "some"),
    **dict.fromkeys(("lot", "lots", "loads", "bunch", "plenty", "ton", "tons", "heaps"), "lots"),
}
_SINGLE = {"a", "an", "another", "single"}
_DEFINITE = {"the", "your", "ur", "my", "our", "this", "that", "these", "those", "remaining"}
_EVERY = {"all", "every", "rest"}
_FILLERS = {
    "of", "x", "at", "least", "full", "whole", "complete", "set", "sets", "suit", "suits", "total",
    "about", "like", "roughly", "exactly", "just",
}  # fmt: skip
_UNITS = {"and", "stack", "stacks", "pair", "pairs"}
QUANTITY_WORDS = frozenset().union(
    _NUMBERS, _FACTORS, _FRACTIONS, _MORE, _VAGUE, _SINGLE, _DEFINITE, _EVERY, _FILLERS, _UNITS
)
_SETS = {
    "armor": ("helmet", "chestplate", "leggings", "boots"),
    "tool": ("pickaxe", "axe", "shovel", "hoe", "sword"),
}
_GEAR = {root_words(piece)[0] for pieces in _SETS.values() for piece in pieces}
COME_IN_PAIRS = ("shears", "_boots", "_leggings", "#foot_armor", "#leg_armor")

_DIGITS = re.compile(r"x?(-?[0-9]{1,12}(?:\.[0-9]{1,6}|/[1-9])?)(k?)x?")
_COUNT_LAST = re.compile(r"(.*?[a-z])(?: x ?| ?[*=:(] ?x? ?| )(-?[0-9.]+)\)?")
_SEPARATOR = re.compile(r"[;+]|,(?![0-9]{3}\b)|(?<![0-9]),|\b(?:and|plus)\b")
# An "and" that does not part two things.
_JOINED = re.compile(
    rf"(?<=flint )and(?= steel)|(?<=book )and(?= quill)|and(?= a half\b(?! (?!stacks\b|of\b)))|and(?= a half stacks)"
    rf"|(?:(?<=hundred )|(?<=thousand ))and(?= (?:{'|'.join(_NUMBERS)})\b)"
)


@dataclass(frozen=True, slots=True)
class Amount:
    item: str  # or a "#tag"
    count: int
    more: bool = False  # on top of what is held


@dataclass(slots=True)
class Quantity:
    """What the words before a name say of its number."""

    number: Fraction | None = None
    stacks: bool = False
    pairs: bool = False
    more: bool = False
    single: bool = False  # "a", "another"
    vague: str | None = None  # "few", "some" or "lots"
    definite: bool = False  # "the", "your": those that are there
    every: bool = False  # "all"


def read_amounts(rules: Rules, text: str) -> list[Amount]:
    totals: Counter[tuple[str, bool]] = Counter()
    for quantity, name, part in entries(rules, text):
        if quantity.every:
            raise BadInput(f"'{one_line(part, 60)}' gives no number. Write it like '10 oak logs'.")
        for item in items_named(rules, name):
            totals[item, quantity.more] += count_of(rules, item, quantity, part)
    return [Amount(item, checked_count(item, count), more) for (item, more), count in totals.items()]


def entries(rules: Rules, text: str) -> Iterator[tuple[Quantity, str, str]]:
    """Each entry of a list: its quantity, its name, and all its words."""
    if len(text) > MAX_LIST_LENGTH:
        raise BadInput(f"'{one_line(text, 40)}' is longer than the limit of {MAX_LIST_LENGTH:,} characters. Split it.")
    listing = _JOINED.sub("AND", plain(text.replace("\n", ",").replace("×", " x").replace("&", " and ")))
    parts = [part.replace(",", "").strip().lower() for part in _SEPARATOR.split(listing)]
    if not any(parts):
        raise BadInput("No item is named. Write something like '10 oak logs and a chest'.")
    material = ""
    for part in filter(None, parts):
        quantity, name = _split(rules, part)
        words = root_words(name)
        if name == part and material and len(words) == 1 and words[0] in _GEAR | _SETS.keys():
            name = f"{material} {name}"  # an iron pickaxe and sword
        else:
            material = words[0] if len(words) == 2 and words[1] in _GEAR | _SETS.keys() else ""
        yield quantity, name, part


def checked_count(item: str, count: object, least: int = 1) -> int:
    if isinstance(count, bool) or not isinstance(count, int) or not least <= count <= MAX_COUNT:
        raise BadInput(f"The count of {plural(item)} must be a whole number from {least} to {MAX_COUNT:,}.")
    return count


def _split(rules: Rules, part: str) -> tuple[Quantity, str]:
    """The quantity, and the words that are left for the name."""
    quantity, name = leading_quantity(part.split())
    if quantity.number is None and not item_meanings(rules, name) and (last := _COUNT_LAST.fullmatch(name)):
        quantity.number, name = _digits(last[2]), last[1]
        if quantity.number is None:
            raise BadInput(f"Cannot read the number in '{one_line(part, 60)}'. Write it like '10 oak logs'.")
    return quantity, name


def leading_quantity(words: list[str]) -> tuple[Quantity, str]:
    quantity = Quantity()
    thousands, adding = 0, False
    while len(words) > 1:
        word, number = words[0], quantity.number
        quantity.single |= word in _SINGLE
        if (value := _digits(word)) is not None and number is None:
            quantity.number = value
        elif word in _NUMBERS and (number is None or (number >= 20 and number % 10 == 0) or thousands):
            quantity.number = (number or Fraction(0)) + _NUMBERS[word]
        elif word in _FACTORS:
            quantity.number = thousands + ((Fraction(1) if number is None else number) - thousands) * _FACTORS[word]
            thousands = int(quantity.number) if word == "thousand" else thousands
        elif (fraction := _FRACTIONS.get(word.removesuffix("s"))) is not None:
            whole = Fraction(1) if number is None else number
            quantity.number = whole + fraction if adding else whole * fraction
        elif word == "and":
            adding = True
        elif word in ("stack", "stacks"):
            quantity.stacks = True
        elif word in ("pair", "pairs"):
            quantity.pairs = True
        elif word in _MORE:
            quantity.more = True
        elif word in _VAGUE and (_VAGUE[word] != "lots" or words[1] == "of"):
            quantity.vague = _VAGUE[word]
        elif word in _DEFINITE | _EVERY:
            quantity.definite = True
            quantity.every |= word in _EVERY
        elif word not in _FILLERS | _SINGLE:
            break
        words = words[1:]
    if len(words) > 1 and words[-1] == "more":
        quantity.more, words = True, words[:-1]
    return quantity, " ".join(words)


def _digits(word: str) -> Fraction | None:
    match = _DIGITS.fullmatch(word)
    return Fraction(match[1]) * (1000 if match[2] else 1) if match else None


def items_named(rules: Rules, name: str) -> list[str]:
    """One item, or each piece of a set of tools or armour."""
    *material, kind = root_words(name.removesuffix(" set")) or [""]
    if kind not in _SETS or item_meanings(rules, name):
        return [read_item(rules, name)]
    if not material:
        materials = [item.partition("_")[0] for item in rules.items if item.endswith(f"_{_SETS[kind][1]}")]
        raise Ambiguous(name, [f"{material} {name}" for material in materials])
    return [read_item(rules, " ".join([*material, piece])) for piece in _SETS[kind]]


def count_of(rules: Rules, item: str, quantity: Quantity, part: str) -> int:
    stack_size = min(rules.items[member].stack_size for member in rules.members(item))
    count = quantity.number
    if count is None:
        count = Fraction(A_FEW if quantity.vague and stack_size > 1 else 1)
    if quantity.stacks:
        count *= stack_size
    if quantity.pairs and not item.endswith(COME_IN_PAIRS):
        count *= 2
    if root_words(part)[-1] == "tree":
        count *= LOGS_A_TREE
    if count.denominator != 1:
        raise BadInput(f"'{one_line(part, 60)}' is not a whole number of items. Give the number itself.")
    return checked_count(item, int(count))
