// Furnaces, which work while their column is loaded.
const { vec } = require('../lib/geometry')
const { Slot } = require('../lib/menu')
const { less, stackOf } = require('../lib/stacks')

const [INPUT, FUEL, OUTPUT] = [0, 1, 2]
const USUAL_TICKS = 200

module.exports.server = function (serv) {
  const { world } = serv
  const { items, smeltings } = serv.rules
  const furnaces = (serv.saved.furnaces ??= {})
  serv.furnaceAt = at =>
    (furnaces[at] ??= { at, slots: [null, null, null], burning: 0, burnsFor: 0, progress: 0, smelting: null })

  function work(furnace) {
    const { slots } = furnace
    const [input, fuel, output] = slots
    if (furnace.burning) furnace.burning--
    if (input?.name !== furnace.smelting) Object.assign(furnace, { smelting: input?.name, progress: 0 })
    const kind = world.get(vec(furnace.at)).name
    const recipe = smeltings[kind]?.[input?.name]
    const canSmelt =
      recipe && (!output || (output.name === recipe.output && output.count < items[output.name].stack_size))
    if (canSmelt && !furnace.burning && fuel && items[fuel.name].fuel_ticks) {
      const { fuel_ticks: ticks, remainder } = items[fuel.name]
      furnace.burning = furnace.burnsFor = Math.floor(ticks / serv.rules.knowledge.paces[kind])
      slots[FUEL] = less(fuel) ?? (remainder ? stackOf(remainder) : null)
    }
    if (!furnace.burning) furnace.progress = Math.max(0, furnace.progress - 2)
    else if (!canSmelt) furnace.progress = 0
    else if (++furnace.progress >= recipe.ticks) {
      furnace.progress = 0
      slots[INPUT] = less(input)
      slots[OUTPUT] = stackOf(recipe.output, (output?.count ?? 0) + 1)
    }
    world.change(vec(furnace.at), { lit: furnace.burning > 0 })
  }

  serv.on('tick', () =>
    Object.values(furnaces)
      .filter(furnace => world.isLoaded(furnace.at))
      .forEach(work)
  )
  serv.on('blockChanged', at => {
    if (smeltings[world.get(at).name] || !furnaces[at]) return
    serv.dropFromBlock(at, furnaces[at].slots)
    furnaces[at].slots.fill(null)
    delete furnaces[at]
  })
}

module.exports.player = function (player, serv) {
  const { items } = serv.rules
  const burns = stack => items[stack.name].fuel_ticks > 0

  player.onUseBlock(/furnace$|^smoker$/, (at, { name }) => {
    const smeltings = serv.rules.smeltings[name]
    const furnace = serv.furnaceAt(at)
    const own = [
      new Slot(furnace.slots, INPUT),
      new Slot(furnace.slots, FUEL, { accepts: burns }),
      new Slot(furnace.slots, OUTPUT, { accepts: () => false, backwards: true })
    ]
    player.openWindow(at, name, `container.${name}`, {
      own,
      prefers: stack => (smeltings[stack.name] ? [own[INPUT]] : burns(stack) ? [own[FUEL]] : []),
      properties: () => [
        furnace.burning,
        furnace.burnsFor,
        furnace.progress,
        smeltings[furnace.smelting]?.ticks ?? USUAL_TICKS
      ]
    })
  })
}
