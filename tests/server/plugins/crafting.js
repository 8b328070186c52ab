// Crafting grids: the player's own and the table's.
const { Slot } = require('../lib/menu')
const { less, stackOf } = require('../lib/stacks')

// The rows without their empty margins.
function trimmed(rows) {
  const cut = lines =>
    lines.slice(
      lines.findIndex(line => line.some(Boolean)),
      lines.findLastIndex(line => line.some(Boolean)) + 1
    )
  const turned = lines => lines[0].map((_, x) => lines.map(line => line[x]))
  return turned(cut(turned(cut(rows))))
}

const fits = (options, name) => (name ? options.includes(name) : !options.length)

const fitsShape = (pattern, rows) =>
  pattern.length === rows.length &&
  pattern[0].length === rows[0].length &&
  pattern.every((line, y) => line.every((options, x) => fits(options, rows[y][x])))

const fitsAnyOrder = (cells, [name, ...rest]) =>
  name
    ? cells.some((options, index) => fits(options, name) && fitsAnyOrder(cells.toSpliced(index, 1), rest))
    : !cells.length

module.exports.server = function (serv) {
  const { recipes, items } = serv.rules

  function resultOf(names, side) {
    if (!names.some(Boolean)) return null
    const rows = trimmed(Array.from({ length: side }, (_, y) => names.slice(y * side, (y + 1) * side)))
    const mirrored = rows.map(row => row.toReversed())
    const recipe = recipes.find(({ shaped, rows: pattern }) =>
      shaped
        ? fitsShape(pattern, rows) || fitsShape(pattern, mirrored)
        : fitsAnyOrder(
            pattern.flat().filter(options => options.length),
            names.filter(Boolean)
          )
    )
    return recipe ? stackOf(recipe.output, recipe.count) : null
  }

  // The result is at 0 of `store`, and the cells follow.
  serv.craftingGrid = (player, store, side) => {
    const cells = Array.from({ length: side * side }, (_, index) => new Slot(store, 1 + index, { onChange }))

    // Vanilla sends the result after every change of the grid, and mineflayer waits for it.
    function onChange() {
      store[0] = resultOf(
        cells.map(cell => cell.stack?.name),
        side
      )
      player.sendSlot(0)
    }

    function onTake() {
      for (const cell of cells.filter(cell => cell.stack)) {
        const { remainder } = items[cell.stack.name]
        cell.stack = less(cell.stack)
        if (remainder && cell.stack) player.give(stackOf(remainder))
        else if (remainder) cell.stack = stackOf(remainder)
      }
    }

    function onClose() {
      const left = cells.map(cell => cell.stack)
      store.fill(null, 0, cells.length + 1)
      return left
    }

    return {
      own: [new Slot(store, 0, { accepts: () => false, whole: true, backwards: true, onTake }), ...cells],
      onClose
    }
  }
}

module.exports.player = function (player, serv) {
  player.onUseBlock(/^crafting_table$/, at => {
    const grid = serv.craftingGrid(player, Array(10).fill(null), 3)
    player.openWindow(at, 'crafting', 'container.crafting', { ...grid, prefers: () => grid.own.slice(1) })
  })
}
