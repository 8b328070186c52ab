"""Ways to spoil an input."""

import copy
import json
import re

GOALS = [
    "please craft an iron pickaxe and sword, then go to 10 64 -20",
    "get two and a half stacks of torches, a block of iron, 1,000 dirt and bread x3",
    "kill 3 cows and a pig, then cook 2 beef and bring them to Alex",
    "build a 7x5 stone house at 0 64 0 and build a wall 10 long, then sleep",
    "take 5 coal from the chest at home and put 2 logs in my barrel at 1 2 3",
    'build "cabin.blueprint", then follow me for 2 minutes and light up the area',
    "find the nearest desert, shear 2 sheep, wear a full set of gold armor, open the door",
    "this is home now, wait until night, then get me some red dye",
]
ODD_TEXT = [
    *"\0\n\r\t \"'\\{}[]().,=:#~-_?/0ßİ²٣ﷺ😀\ud800\ufeff",
    *(
        "",
        "\\u0000",
        "\\ud800",
        "1e999",
        "nan",
        "-1",
        "1/0",
        "9" * 30,
        " of ",
        " and ",
        " then ",
        "<think>",
        "~nobody-",
        "a.",
        "[a]\n",
    ),
]
ODD_VALUES = [None, True, 0, -1, 1.0, 0.5, 64, 2**31, 2**64, 1e300, 10**400, "", " ", "x", "\0", "\ud800", [], [[]], {}]


def damaged_text(rng, text, others, size):
    """Pieces dropped, put in, borrowed from other inputs, or repeated until the text has about `size` characters."""
    for _ in range(rng.choice((1, 1, 2, 4))):
        cuts = [found.start() for found in re.finditer(r"\b|\W|$", text[:20_000])]
        first = rng.randrange(len(cuts))
        start, end = cuts[first], cuts[min(first + rng.choice((0, 1, 2, 3, 5, 12)), len(cuts) - 1)]
        other = rng.choice(others)
        borrowed = other[(at := rng.randrange(len(other))) : at + rng.randrange(40)]
        piece = rng.choice((rng.choice(ODD_TEXT), borrowed, text[start:end] + rng.choice(("", "", *ODD_TEXT[:18]))))
        if piece and rng.random() < 0.2:
            piece *= max(int((size - len(text)) * rng.choice((0.001, 0.03, 0.99, 1.1))) // len(piece), 2)
        text = text[:start] + piece + text[rng.choice((start, end)) :]
    return text


def slots_in(tree):
    keys = list(tree) if isinstance(tree, dict) else range(min(len(tree), 200)) if isinstance(tree, list) else ()
    return [slot for key in keys for slot in ((tree, key), *slots_in(tree[key]))]


def damaged_tree(rng, tree, size):
    """Values dropped, swapped, made odd, put inside themselves, or repeated until the JSON has about `size` bytes."""
    tree = copy.deepcopy(tree)
    for _ in range(rng.choice((1, 1, 2, 3))):
        if not (slots := slots_in(tree)):
            break
        (holder, key), (other, other_key) = rng.choice(slots), rng.choice(slots)
        value, choice = holder[key], rng.random()
        if choice < 0.15:
            del holder[key]
        elif choice < 0.35:
            holder[key] = copy.deepcopy(rng.choice((other[other_key], holder)))
        elif choice < 0.55 and isinstance(value, str):
            holder[key] = damaged_text(rng, value, GOALS, size)
        elif choice < 0.55 and isinstance(value, list | dict):
            times = rng.choice((2, 10, size // len(json.dumps(value)) // 2))
            more = (
                value * times if isinstance(value, list) else {f"{k}{n}": value[k] for k in value for n in range(times)}
            )
            holder[key] = more
            break
        else:
            holder[key] = copy.deepcopy(rng.choice(ODD_VALUES))
    return tree


def encoded(text):
    return text.encode("utf-8", "surrogatepass")


def from_texts(texts, size):
    return lambda rng: encoded(damaged_text(rng, rng.choice(texts), texts, size))


def from_trees(trees, size, write=json.dumps):
    texts = from_texts([write(tree) for tree in trees], size)
    return lambda rng: texts(rng) if rng.random() < 0.3 else encoded(write(damaged_tree(rng, rng.choice(trees), size)))
