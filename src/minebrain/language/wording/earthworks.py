"""Earthworks, read back and reported."""

from dataclasses import replace

from minebrain.language.wording.phrases import Phrase, place_words, shortened, spot
from minebrain.planning.tracker import Facts
from minebrain.planning.trackers.earthworks import Earthwork, Enclosure, Surveyed
from minebrain.planning.trackers.earthworks.enclosure import FENCES
from minebrain.planning.trackers.earthworks.kinds import PASSAGES
from minebrain.rules.knowledge import BLOCKS
from minebrain.rules.nouns import plural, so_many
from minebrain.skills.earthworks.worksite import dark_spots
from minebrain.text import counted
from minebrain.world.cuboid import Cuboid


def as_ordered(part: Surveyed) -> Phrase:
    where = part.where
    if isinstance(part, Enclosure):
        around = place_words(where and replace(where, relation="at"), "") or "here"
        what = so_many(1, part.block) if part.noun == "fence" and part.block != FENCES else f"a {part.noun}"
        return Phrase("build", what + _of(part.block) * (part.noun == "wall"), f"around {around.strip()}")
    assert isinstance(part, Earthwork)
    there = place_words(where) or "here"
    sides = " by ".join(str(side) for side in (part.width, part.length) if side)
    size, way = f" ({sides})" * bool(sides), f" {part.direction}" * bool(part.direction)
    level = f" to y {part.to.height}" if part.to else ""
    corners = part.box and where and not where.name
    match part.kind:
        case "dig" if corners:
            return Phrase("dig out", f"the box {part.box}")
        case "dig":
            return Phrase("dig", f"a hole{size}{f', {part.height} deep,' * bool(part.height)}", there)
        case "fill":
            what = f"the box {part.box}" if corners else "the hole"
            return Phrase("fill in", what, f"with {plural(part.block)}" if part.block else "")
        case "flatten":
            return Phrase("flatten", f"the ground{size}", there)
        case "tunnel":
            bore = f" ({part.width or 1} wide, {part.height or 2} high)" * bool(part.width or part.height)
            return Phrase("dig", f"a tunnel{bore}{f' {part.length} blocks' * bool(part.length)}{way}")
        case "stairs":
            return Phrase("dig", f"a staircase{way}{level or f' {part.length or 16} blocks down'}")
        case "mine":
            return Phrase("dig", f"a strip mine{way}{level.replace('to', 'at')}", _of(part.block, "for").strip())
        case "path":
            start = place_words(where and replace(where, relation="at"), "from").replace("here", "from here")
            end = place_words(part.to and replace(part.to, relation="at"), "to").replace("here", "to here")
            return Phrase("lay", f"a path{_of(part.block)}", f"{start or 'from here'} {end}")
        case "bridge":
            return Phrase("build", f"a bridge{_of(part.block)}", f"{way} over the water".strip())
    return Phrase("lay", f"a {part.kind}{_of(part.block)}{size}", there)


def as_done(part: Surveyed, facts: Facts) -> Phrase:
    """With where it is, what was left standing, and what it lacks."""
    asked = as_ordered(part)
    if (survey := part.survey) is None:
        return asked
    blocks, site, notes = facts.blocks, part.site(facts.blocks), []
    if left := part.left(facts):
        done = max(survey.size - left, 0)
        return Phrase("do", f"{done} of the {counted(survey.size, 'block')}", f"of the {part.noun}")
    if isinstance(part, Enclosure):
        way_in = "its gate is" if survey.fitting else "I had no wood for a gate, so it has a gap"
        notes.append(f"{way_in} at {spot(survey.course[0])}")
    elif isinstance(part, Earthwork) and part.kind in (*PASSAGES, "bridge"):
        notes.append(f"from {spot(survey.course[0])} to {spot(survey.course[-1])}")
    elif isinstance(part, Earthwork) and part.kind != "path" and not part.box:
        box = Cuboid.about(survey.course)
        level = Cuboid(box.low, box.high._replace(y=box.low.y))
        asked = replace(asked, tail=f"from {level if part.kind == 'flatten' else box}")
    if site.veins:
        ores = (facts.rules.blocks[name] for name in facts.rules.blocks if name in BLOCKS.ores)
        gains = {drop.item: facts.tally.get(f"gained:{drop.item}", 0) for ore in ores for drop in ore.drops}
        finds = [so_many(count, item) for item, count in gains.items() if count > 0]
        notes.append(f"it gave {shortened(finds, 'more') if finds else 'no ore'}")
    if survey.spared:
        notes.append(f"I left what is built or protected about {spot(Cuboid.about(survey.spared).middle)}")
    if dark_spots(blocks, site.walked):
        notes.append("it is dark in places: I had no torches, nor coal and wood to make them")
    return replace(asked, tail=f"{asked.tail} ({'; '.join(notes)})".strip()) if notes else asked


def _of(block: str | None, word: str = "of") -> str:
    return f" {word} {plural(block)}" if block else ""
