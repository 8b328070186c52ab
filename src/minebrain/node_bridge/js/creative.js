// What creative mode adds: flying, and items from nowhere.
const itemLoader = require('prismarine-item')
const { Vec3 } = require('vec3')
const { Failure, TICK_MS } = require('./task')

const SPEED = 0.375 // blocks a tick, as a player rises
const PATIENCE = 20 // ticks for one cell

async function fly ({ bot, legs }, task, { path }) {
  legs.setFlying(true)
  legs.steered = true
  const here = legs.cell()
  const stops = path.map(([x, y, z]) => new Vec3(x + 0.5, y, z + 0.5))
  // From the middle of its cell, so that it brushes no corner.
  stops.unshift(new Vec3(here.x + 0.5, Math.max(bot.entity.position.y, here.y), here.z + 0.5))
  for (const stop of stops) {
    let ticks = 0
    const end = await task.eachTick(() => {
      const way = stop.minus(bot.entity.position)
      if (way.norm() < 0.01) return 'there'
      bot.entity.velocity = way.scaled(Math.min(SPEED / way.norm(), 1))
      return ++ticks > PATIENCE && 'stuck'
    })
    bot.entity.velocity.set(0, 0, 0)
    if (end === 'stuck' && stop !== stops[0]) throw new Failure('blocked', `The bot made no headway at ${legs.cell()}.`)
  }
}

/** Not bot.creative, which waits for an answer that newer servers do not give. */
async function pickcreative ({ bot, windows }, task, { item: name, count }) {
  const Item = itemLoader(bot.registry)
  const slot = bot.inventory.hotbarStart + (bot.quickBarSlot ?? 0)
  const item = name ? new Item(bot.registry.itemsByName[name].id, count) : null
  bot._client.write('set_creative_slot', { slot, item: Item.toNotch(item) })
  bot.inventory.updateSlot(slot, item)
  await task.sleep(TICK_MS)
  await windows.confirm(bot.inventory)
  if ((bot.inventory.slots[slot]?.name ?? null) !== name) {
    throw new Failure('refused', `The server did not hand over the ${name}.`, name)
  }
}

module.exports = { fly, pickcreative }
