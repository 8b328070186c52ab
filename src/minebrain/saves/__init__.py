"""Reads the overworld of a Java Edition save from 1.18 on, a chunk at a time. Nothing here writes."""

from minebrain.saves.chunks import Chunk
from minebrain.saves.contents import Animal, Career, SavedOffer, StoredItem
from minebrain.saves.save import Save

__all__ = ["Animal", "Career", "Chunk", "Save", "SavedOffer", "StoredItem"]
