"""Enchantments, potions and names in the forms that the test server's version does not use."""

import pytest

from minebrain.world import Components
from tests.versions.support import stand_in, visiting

pytestmark = pytest.mark.server


def compound(**fields):
    return {"type": "compound", "name": "", "value": fields}


def text(value):
    return {"type": "string", "value": value}


FORTUNE = {"id": text("minecraft:fortune"), "lvl": {"type": "short", "value": 3}}
AS_NBT = {
    "nbt": compound(
        Enchantments={"type": "list", "value": {"type": "compound", "value": [FORTUNE]}},
        Potion=text("minecraft:fire_resistance"),
        display=compound(Name=text('{"text": "Odd\\none"}')),
    )
}
# Until 1.21 enchantments have fixed numbers.
AS_COMPONENTS = {
    "components": [
        {"type": "enchantments", "data": {"enchantments": [{"id": 23, "level": 3}], "showTooltip": True}},
        {"type": "custom_name", "data": text("Odd\none")},
    ]
}


@pytest.mark.parametrize(
    ("version", "data", "potion"), [("1.20.1", AS_NBT, "fire_resistance"), ("1.20.6", AS_COMPONENTS, None)]
)
def test_an_items_components_are_read_and_its_name_stays_one_line(version, data, potion):
    with stand_in(version) as server, visiting(server) as bot:
        server.give("potion", 1, data)
        bot.settle()
        (stack,) = bot.seen.stacks
    assert stack.components == Components([("fortune", 3)], potion, "Odd one")
