"""What a building comes with: "glass windows, a bed and two chests"."""

import re

from minebrain.actions.registry import Json
from minebrain.language.lexicon import Words
from minebrain.language.order import NotYet, PlayerOrder, Thing
from minebrain.language.parts import buildings, things
from minebrain.rules.knowledge import ITEMS

# What each kind has anyway.
_USUAL = {
    "house": "door|roof|floor|windows?|lights?|lighting|torches|walls",
    "shelter": "door|roof|walls",
    "tower": "door|ladder|battlements",
    "pen": "gate|fence gate|fence",
    "bridge": "railings?|rails",
}
_UNDRAWN = (
    "balcony|basement|cellar|attic|chimney|fireplace|porch|garden|garage|pool|moat|roof|floor|rooms?|windows?|door"
)


def read_features(words: Words, kind: str, order: PlayerOrder) -> tuple[Json, list[Thing]] | None:
    """A structure tracker's fields, and the furniture."""
    fields: Json = {}
    furniture: list[Thing] = []
    start = 0
    for end in [*(index for index, word in enumerate(words) if word in ("and", ",")), len(words)]:
        entry, start = words[start:end], end + 1
        text = re.sub("^(?:an?|some) ", "", " ".join(entry))
        if not entry or re.fullmatch(_USUAL.get(kind, "$^"), text):
            continue
        if kind == "house" and (storeys := buildings.storeys(text)):
            fields["storeys"] = storeys
        elif kind == "house" and (glass := re.fullmatch(r"(.*?) ?glass(?: panes?)? windows?", text)):
            tint = f"{glass[1].removesuffix('stained').strip().replace(' ', '_')}_stained_" if glass[1] else ""
            if (pane := tint + ITEMS.window) not in order.rules.blocks:
                return None
            fields["windows"] = pane
        elif re.fullmatch(rf"(?:\w+ )?(?:{_UNDRAWN})", text):
            raise NotYet(f'build a {kind} with "{" ".join(entry)}"', "A model can design one.")
        elif found := things.items(entry, order):
            furniture += things.one_or_all(found)
        else:
            return None
    return fields, furniture
