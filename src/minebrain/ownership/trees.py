"""Telling a tree from logs that someone has built with."""

from minebrain.ownership.survey import SIDES, BlockSurvey, Cell
from minebrain.world import FACES, Pos

MAX_TREE = 400  # logs; a giant jungle tree has under 200
_BRANCHING = [(x, y, z) for y in (1, 0, -1) for z in (0, 1, -1) for x in (0, 1, -1) if x or y or z]


def joined_logs(survey: BlockSurvey, start: Cell) -> list[Pos]:
    """The logs of one wood that touch this one, and so on, until there are more than any tree has."""
    name, logs, known = survey[start].name, [start], {start}
    for x, y, z in logs:
        for dx, dy, dz in _BRANCHING:
            if (matter := survey[cell := (x + dx, y + dy, z + dz)]).name == name and matter.log and cell not in known:
                known.add(cell)
                logs.append(cell)
        if len(logs) > MAX_TREE:
            break
    return [Pos(*log) for log in logs]


def feet_of(survey: BlockSurvey, logs: list[Pos]) -> list[Pos]:
    """The logs that stand on the ground."""
    under = ((log, survey[log.x, log.y - 1, log.z]) for log in logs)
    return [log for log, below in under if below.solid and not (below.log or below.leaves)]


def touches_crafted(survey: BlockSurvey, at: Cell) -> bool:
    x, y, z = at
    return any(survey[x + dx, y + dy, z + dz].crafted for dx, dy, dz in FACES)


def is_wild_leaf(survey: BlockSurvey, at: Pos) -> bool:
    return survey[at].leaves and survey.blocks.properties(at).get("persistent") != "true"


def is_grown(survey: BlockSurvey, logs: list[Pos]) -> bool:
    """They carry wild leaves, touch nothing built, and stand on no more ground than a trunk does."""
    if len(logs) > MAX_TREE or not any(is_wild_leaf(survey, log.offset(y=1)) for log in logs):
        return False
    feet = {(x, z) for x, _, z in feet_of(survey, logs)}
    if any((x + dx, z + dz) in feet and (x - dx, z - dz) in feet for x, z in feet for dx, dz in SIDES[:2]):
        return False
    return not any(touches_crafted(survey, log) for log in logs)
