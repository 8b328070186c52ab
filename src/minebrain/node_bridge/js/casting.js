// The bow and the fishing rod.
const { vector } = require('./aim')
const { Failure, TICK_MS } = require('./task')
const { countItems } = require('./windows')

const ARROW = { drag: 0.99, gravity: 0.05 }
const LEAD_TICKS = 6 // over which a target's speed is measured
const ANSWER_MS = 2000

/** The ticks that an arrow takes to go so far, and how much it sinks on the way. */
function flight (distance, speed) {
  let [ticks, sunk, sinking] = [0, 0, 0]
  for (let left = distance; left > 0; speed *= ARROW.drag) {
    const share = Math.min(left / speed, 1)
    ticks += share
    sunk += sinking * share
    sinking = sinking * ARROW.drag + ARROW.gravity
    left -= speed
  }
  return { ticks, sunk }
}

async function shoot ({ bot, events, windows }, task, { entity: id, height, draw, speed, arrow }) {
  const target = () => {
    const entity = bot.entities[id]
    if (!entity?.name || events.slain.has(entity)) throw new Failure('not_found', 'The creature is gone.')
    return entity.position.offset(0, height ?? entity.height / 2, 0)
  }
  const arrows = () => countItems(bot.inventory.items())[arrow] ?? 0
  const [before, wear] = [arrows(), bot.heldItem.durabilityUsed]
  let ticks
  bot.lookAt(target(), true)
  bot.activateItem()
  try {
    await task.sleep((draw - LEAD_TICKS) * TICK_MS)
    const earlier = target()
    await task.sleep(LEAD_TICKS * TICK_MS)
    const now = target()
    const way = flight(now.distanceTo(bot.entity.position), speed)
    const lead = now.minus(earlier).scaled((ticks = way.ticks) / LEAD_TICKS)
    bot.lookAt(now.offset(lead.x, way.sunk, lead.z), true)
    await task.tick()
  } catch (error) {
    // To let go would loose the arrow at whatever is there. Changing hands only lowers the bow.
    const slot = bot.quickBarSlot
    bot.setQuickBarSlot((slot + 1) % 9)
    bot.setQuickBarSlot(slot)
    bot.usingHeldItem = false
    throw error
  }
  bot.deactivateItem()
  const loosed = () => bot.game.gameMode === 'creative' || arrows() < before || bot.heldItem?.durabilityUsed !== wear
  if (!await task.answered(loosed, ANSWER_MS)) await windows.confirm(bot.inventory)
  if (!loosed()) throw new Failure('refused', 'The server did not let the bot shoot.', arrow)
  await task.sleep((ticks + 1) * TICK_MS)
}

/** bot.fish casts, and reels in at a bite. What came of it shows in the inventory: a catch may be lost to lag. */
async function fish ({ bot, legs }, task, { point, patience }) {
  await task.until(() => legs.supported, 500)
  bot.lookAt(vector(point), true)
  await task.tick()
  let outcome
  bot.fish().then(() => { outcome = 'bite' }, () => { outcome = 'lost' })
  try {
    await task.answered(() => outcome, patience * TICK_MS)
  } finally {
    if (!outcome) bot.activateItem()
  }
  if (outcome !== 'bite') {
    // The old bobber's end would cancel the next cast.
    await task.until(() => outcome, ANSWER_MS)
    throw new Failure('timed_out', 'Nothing bit.', 'water')
  }
  await task.sleep(10 * TICK_MS)
}

module.exports = { shoot, fish }
