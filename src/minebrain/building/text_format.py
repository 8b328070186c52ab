"""Blueprints as text: a palette, then the layers from the bottom up. Packed, the same text travels in a tracker."""

import base64
import re
import zlib
from functools import lru_cache

from minebrain.building.blueprint import Blueprint, check_size, drawn, ground_layer, lowered
from minebrain.building.pieces import AIR, Piece, read_piece
from minebrain.errors import BadInput
from minebrain.rules import Rules
from minebrain.text import MAX_FILE_BYTES, one_line
from minebrain.world import Pos

FORMAT = 1
HEADING = f"minebrain blueprint {FORMAT}"
MAX_PALETTE = 1000
EMPTY, ANYTHING = ".", "?"

_LAYER = re.compile(r"layer(?:\s+(\d{1,3}))?\s*:?", re.IGNORECASE)
_SETTING = re.compile(r"(sunk|spans)\s*[:=]\s*(.*)", re.IGNORECASE)
_SYMBOL = re.compile(r"(\S)\s*[:=]\s*(.+)")
_FIRST_SYMBOL = 0x4E00  # a long run of printable characters


class _Sheet:
    """What the lines so far have said."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.palette: dict[str, Piece | None] = {EMPTY: AIR, ANYTHING: None}
        self.layers: list[list[str]] = []
        self.sunk: int | None = None
        self.spans = False
        self._next_number: int | None = None

    def take(self, line: str) -> None:
        if match := _LAYER.fullmatch(line):
            self._begin_layer(match[1])
        elif self.layers:
            self._add_row(line)
        elif match := _SETTING.fullmatch(line):
            self._set(match[1].lower(), match[2].lower())
        elif match := _SYMBOL.fullmatch(line):
            if match[1] in self.palette:
                raise BadInput(f"'{one_line(match[1])}' already has a meaning. Choose another symbol.")
            if len(self.palette) >= MAX_PALETTE + 2:
                raise BadInput(f"The palette is over the limit of {MAX_PALETTE} symbols. Use fewer kinds of block.")
            self.palette[match[1]] = read_piece(self.rules, match[2])
        else:
            raise BadInput(f"Cannot read '{one_line(line, 40)}'. Write P = oak_planks, layer, or // before a comment.")

    def end_layer(self) -> None:
        if self.layers and (not self.layers[-1] or len(self.layers[-1]) != len(self.layers[0])):
            wanted = f"the first has {len(self.layers[0])}" if self.layers[1:] else "it needs some"
            raise BadInput(f"The layer that ends here has {len(self.layers[-1])} rows, and {wanted}.")

    def _set(self, name: str, value: str) -> None:
        if name == "sunk" and re.fullmatch("[0-9]{1,2}", value):
            self.sunk = int(value)
        elif name == "spans" and value in ("yes", "no", "true", "false"):
            self.spans = value in ("yes", "true")
        else:
            raise BadInput(f"{name} cannot be '{one_line(value, 20)}'. Write sunk: 1, or spans: yes.")

    def _begin_layer(self, number: str | None) -> None:
        self.end_layer()
        if number and self._next_number not in (None, int(number)):
            raise BadInput(f"Layer {self._next_number} is due here. List the layers from the bottom up.")
        self._next_number = int(number) + 1 if number else None
        self.layers.append([])

    def _add_row(self, line: str) -> None:
        row, first = "".join(line.split()), self.layers[0]
        check_size(len(row), len(self.layers), len(self.layers[-1]) + 1)
        if unknown := [symbol for symbol in row if symbol not in self.palette]:
            raise BadInput(f"{unknown[0]!r} is not in the palette. Give it a block above the first layer.")
        if first and len(row) != len(first[0]):
            raise BadInput(f"This row has {len(row)} cells, and the first has {len(first[0])}. Write {EMPTY} for air.")
        self.layers[-1].append(row)


def read_blueprint(rules: Rules, text: str) -> Blueprint:
    numbered = ((number, re.sub(r"(^|\s)//.*", "", line).strip()) for number, line in enumerate(text.split("\n"), 1))
    lines = [(number, line) for number, line in numbered if line]
    if not lines or not (heading := re.fullmatch(r"minebrain\s+blueprint\s+([0-9]{1,4})", lines[0][1].lower())):
        raise BadInput(f'It does not begin with the line "{HEADING}". Put that first.')
    if int(heading[1]) != FORMAT:
        raise BadInput(f"It is in format {heading[1]}, and this minebrain reads format {FORMAT}. Update minebrain.")
    sheet, number = _Sheet(rules), lines[0][0]
    try:
        for number, line in lines[1:]:  # noqa: B007
            sheet.take(line)
        sheet.end_layer()
    except BadInput as error:
        raise BadInput(f"Line {number}: {error}") from None
    cells = {
        Pos(x, y, z): piece
        for y, layer in enumerate(sheet.layers)
        for z, row in enumerate(layer)
        for x, symbol in enumerate(row)
        if (piece := sheet.palette[symbol])
    }
    if sheet.sunk is None:
        return on_the_ground(rules, cells, sheet.spans)
    if sheet.sunk > len(sheet.layers):
        raise BadInput(f"It sinks {sheet.sunk} layers, and has only {len(sheet.layers)}. Lower the number.")
    return drawn(rules, lowered(cells, sheet.sunk), sheet.spans)


def on_the_ground(rules: Rules, cells: dict[Pos, Piece], spans: bool = False) -> Blueprint:
    """The blueprint of cells that start at layer 0, with its floor let into the ground and no moat about it."""
    sunk = lowered(cells, ground_layer(rules, cells))
    return drawn(rules, {at: piece for at, piece in sunk.items() if at.y >= 0 or not piece.is_air}, spans)


def packed(blueprint: Blueprint) -> str:
    pieces = sorted(set(blueprint.cells.values()), key=str)
    if len(pieces) > MAX_PALETTE:
        raise BadInput(f"It has over {MAX_PALETTE} kinds of block. Use fewer.")
    symbols: dict[Piece | None, str] = {piece: chr(_FIRST_SYMBOL + index) for index, piece in enumerate(pieces)}
    lines = [HEADING, f"sunk: {blueprint.sunk}", f"spans: {blueprint.spans}"]
    lines += [f"{symbol} = {piece}" for piece, symbol in symbols.items()]
    symbols[None] = ANYTHING
    width, height, length = blueprint.size
    for y in range(-blueprint.sunk, max(height, 0)):
        rows = ("".join(symbols[blueprint.cells.get(Pos(x, y, z))] for x in range(width)) for z in range(length))
        lines += ["layer", *rows]
    return base64.b64encode(zlib.compress("\n".join(lines).encode(), 9)).decode()


@lru_cache(maxsize=16)
def unpacked(rules: Rules, data: str) -> Blueprint:
    try:
        inflater = zlib.decompressobj()
        text = inflater.decompress(base64.b64decode(data), MAX_FILE_BYTES).decode()
        if not inflater.eof:
            raise ValueError
    except (ValueError, zlib.error):
        raise BadInput("The packed blueprint is damaged. Name its file in the goal instead.") from None
    return read_blueprint(rules, text)
