"""What is someone's. A client cannot see who placed a block, so it judges by kind, shape and surroundings.

    pen = structure_near(body, player_cell, "pen")
    pen.low, pen.high, pen.inside, pen.entrances

`navigation/protection.py` turns these findings into what may be broken and hunted.
"""

from minebrain.ownership.finding import structure_at, structure_near
from minebrain.ownership.structure import BuiltStructure, StructureKind

__all__ = ["BuiltStructure", "StructureKind", "structure_at", "structure_near"]
