"""Whether the items in a crafting grid fit a recipe."""

from collections.abc import Sequence

from minebrain.rules.facts import Options, Recipe

Grid = Sequence[Sequence[str | None]]


def filled_cells(grid: Grid) -> list[str]:
    return [cell for row in grid for cell in row if cell]


def trimmed(grid: Grid) -> Grid:
    """The smallest rectangle that holds every item."""
    filled = {(y, x): cell for y, row in enumerate(grid) for x, cell in enumerate(row) if cell}
    if not filled:
        return []
    ys, xs = zip(*filled, strict=True)
    return [[filled.get((y, x)) for x in range(min(xs), max(xs) + 1)] for y in range(min(ys), max(ys) + 1)]


def fits(recipe: Recipe, grid: Grid) -> bool:
    """`grid` is trimmed. A shape may be mirrored from left to right."""
    if recipe.shaped:
        return _same_shape(recipe.rows, grid) or _same_shape(recipe.rows, [row[::-1] for row in grid])
    items = filled_cells(grid)
    # No item suits two ingredients of one recipe, so counting is enough.
    return len(items) == sum(part.count for part in recipe.ingredients) and all(
        sum(item in part.options for item in items) == part.count for part in recipe.ingredients
    )


def _same_shape(rows: Sequence[Sequence[Options]], grid: Grid) -> bool:
    return (len(rows), len(rows[0])) == (len(grid), len(grid[0])) and all(
        item in options if item else not options
        for row, items in zip(rows, grid, strict=True)
        for options, item in zip(row, items, strict=True)
    )
