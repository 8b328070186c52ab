from collections.abc import Mapping

import pytest

from minebrain.rules import load_rules, shipped_versions
from minebrain.rules.knowledge import BLOCKS, DIMENSIONS, FARMING, HOURS, ITEMS, MOBS, Pattern
from minebrain.rules.knowledge.table import Table
from tools.game_names import WORLDS, mentions

RULES = load_rules()
# Tables whose keys or values are words of another kind.
NOT_NAMES = {
    "potted_as",
    "powder",
    "provoking",
    "dye_colours",
    "going",
    "hand_tools",
    "made_of",
    "materials",
    "potions",
    "picked",
    "renamed",
    "ripe",
    "shelves",
    "takes",
    "wool_colours",
}


def leaves(value):
    if isinstance(value, Table):
        for field, entry in vars(value).items():
            if field not in NOT_NAMES:
                yield from leaves(entry)
    elif isinstance(value, Mapping):
        yield from leaves((*value, *value.values()))
    elif isinstance(value, tuple):
        for entry in value:
            yield from leaves(entry)
    elif isinstance(value, Pattern):
        yield from (glob.removeprefix("!") for glob in value.globs)
    elif isinstance(value, str):
        yield value


def test_every_name_and_pattern_means_something_in_the_game():
    known = {"player", "item", "armor_stand", *(f"#{tag}" for tag in RULES.tags)}
    for rules in (RULES, load_rules(shipped_versions()[0]), load_rules(shipped_versions()[-1])):
        known.update(rules.blocks, rules.items, rules.mobs)
    written = set(
        leaves(
            (
                BLOCKS,
                ITEMS,
                MOBS,
                FARMING,
                *FARMING.compost.takes.values(),
                *ITEMS.shelves.values(),
                *DIMENSIONS.values(),
            )
        )
    )
    assert len(written) > 200
    patterns = {glob: Pattern([glob]) for glob in written - known}
    assert [glob for glob, pattern in patterns.items() if not any(name in pattern for name in known)] == []


@pytest.mark.parametrize("item", FARMING.crops)
def test_a_crop_agrees_with_the_games_data(item):
    crop = FARMING.crops[item]
    assert RULES.items[crop.seed].places == crop.block
    assert item in [drop.item for drop in RULES.drops(crop.block, None)]
    assert crop.wild is None or crop.seed in [drop.item for drop in RULES.drops(crop.wild, None)]


def test_a_bed_works_and_the_bot_is_wary_whenever_monsters_spawn():
    for hours in (HOURS.night, HOURS.bedtime, HOURS.unsafe, HOURS.dusk_to_dawn):
        assert set(HOURS.dark) <= set(hours)


def test_a_pattern_takes_in_a_family_but_for_its_exceptions():
    doors = Pattern(["*_door", "!iron_door", "lever"])
    assert [name in doors for name in ("teak_door", "lever", "iron_door", "oak_trapdoor", None)] == [1, 1, 0, 0, 0]


def test_few_names_of_blocks_items_and_mobs_stand_in_the_brains_code():
    found = [mention for mention in mentions() if mention.package not in WORLDS]
    assert len(found) < 150, "List them with `python -m tools.game_names PACKAGE`, and move some to rules/knowledge."


def test_names_are_counted_in_literals_outside_the_rules(tmp_path):
    for package in ("rules", "skills"):
        (tmp_path / package).mkdir()
        (tmp_path / package / "a.py").write_text('cow = ("pig", "dirt sand", "there is no chest")  # torch')
    assert [(mention.package, mention.name) for mention in mentions(tmp_path)] == [
        ("skills", name) for name in ("pig", "dirt", "sand")
    ]
