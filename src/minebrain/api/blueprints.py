"""A goal's buildings, before any work: what they take, and what they must do without."""

from collections import Counter

from minebrain.building.checks import check_supplies
from minebrain.building.missing import BuildingSettings, MissingBlocks, adapted, changes_in_words
from minebrain.building.text_format import packed
from minebrain.planning.tracker import Tracker
from minebrain.planning.trackers.structure import Structure, structures_in, with_structures
from minebrain.rules import Rules
from minebrain.solver import Situation


def with_what_can_be_had(
    goal: Tracker, rules: Rules, settings: BuildingSettings, supplies: Situation | None
) -> Tracker:
    """Raises MissingBlocks where the settings leave it open. In creative mode there is no question of supplies."""

    def adapt(structure: Structure) -> Structure:
        if structure.replaced is not None or (blueprint := structure.drawing(rules)) is None:
            return structure  # it comes from a journal, and was adapted then
        if not structure.blueprint:
            if supplies:
                check_supplies(rules, blueprint, supplies)
            return structure
        made = adapted(rules, blueprint, structure.left_out or {}, settings, supplies)
        if made.objections and settings.missing == "ask":
            raise MissingBlocks(made)
        if not (made.left_out or made.replaced):
            return structure
        changes = {"blueprint": packed(made.blueprint), "left_out": made.left_out, "replaced": made.replaced}
        return structure.model_copy(update=changes)

    return with_structures(goal, adapt) if structures_in(goal) else goal


def changes_to(goal: Tracker) -> list[str]:
    changed = (each for each in structures_in(goal) if each.left_out or each.replaced)
    return [
        f"{each.about} will be built {changes_in_words(each.left_out or {}, each.replaced or {})}." for each in changed
    ]


def bill_of_materials(goal: Tracker, rules: Rules) -> Counter[str]:
    drawings = (structure.drawing(rules) for structure in structures_in(goal))
    return sum((blueprint.materials(rules) for blueprint in drawings if blueprint), Counter())
