"""The solver as users call it: with the built-in mechanics, and names as people write them."""

from collections.abc import Iterable, Mapping

from minebrain.errors import BadInput
from minebrain.mechanics import Mechanic, mechanics_with
from minebrain.rules import DEFAULT_VERSION, Rules, load_rules
from minebrain.rules.knowledge import BLOCKS, OVERWORLD
from minebrain.rules.names import checked_count, read_item
from minebrain.solver import Route, Situation, find_route
from minebrain.solver.prices import COMMON_DISTANCE
from minebrain.solver.route import LOOTING

_EMPTY_SLOT = BLOCKS.airs[0]  # as the game lists it in an inventory
_SOME_TREES = {OVERWORLD.common[0]: COMMON_DISTANCE, LOOTING: 0}


def solve(
    wanted: Mapping[str, int],
    have: Mapping[str, int] | None = None,
    *,
    crafting_only: bool = False,
    version: str = DEFAULT_VERSION,
    mechanics: Iterable[type[Mechanic]] = (),
) -> Route:
    """The route from the inventory `have` to one that holds `wanted`. Names are read as people write them.

    With `crafting_only` nothing is gathered, and a table and a lit furnace are at hand. `mechanics` are
    added to the built-in ones. Looting is taken to be allowed.
    """
    rules = load_rules(version)
    held = _read(rules, {name: count for name, count in (have or {}).items() if name != _EMPTY_SLOT})
    for name in held:
        if name.startswith("#"):
            raise BadInput(
                f"An inventory holds items, and {name} is a tag. Name one, such as {rules.members(name)[0]}."
            )
    return find_route(
        rules,
        _read(rules, wanted),
        Situation(have=held, near=_SOME_TREES, crafting_only=crafting_only, mechanics=mechanics_with(*mechanics)),
        invest=True,
    )


def _read(rules: Rules, counts: Mapping[str, int]) -> dict[str, int]:
    read: dict[str, int] = {}
    for text, count in counts.items():
        name = read_item(rules, str(text))
        read[name] = read.get(name, 0) + checked_count(name, count, least=0)
    return read
