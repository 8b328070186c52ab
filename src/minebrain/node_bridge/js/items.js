// Equipping, eating, blocking, tossing, crafting, furnaces and chests.
const { WORN_SLOTS } = require('./senses')
const { within } = require('./stations/within')
const { componentsOf, hasJust } = require('./components')
const { Failure, TICK_MS } = require('./task')
const { OUTSIDE, RIGHT, countItems, ownSlots, plainFirst, range } = require('./windows')

const FURNACE_SLOTS = { input: 0, fuel: 1, output: 2 }
const EAT_MS = 4000
const TOSS_PITCH = -0.35

function carried (bot, name) {
  return countItems(bot.inventory.items())[name] ?? 0
}

function noRoom (name) {
  return new Failure('no_room', `The inventory has no room for the ${name}.`, name)
}

async function equip (session, task, { item: name, slot: where, enchantments, potion }) {
  const { bot, windows } = session
  const window = bot.inventory
  const hotbar = range(window.hotbarStart, window.inventoryEnd)
  const hand = () => window.hotbarStart + (bot.quickBarSlot ?? 0)
  const heldBefore = bot.heldItem?.name
  const home = where === 'hand' ? hand() : WORN_SLOTS[where]
  const wear = slot => window.slots[slot]?.durabilityUsed ?? 0
  const [source] = [home, ...ownSlots(window), WORN_SLOTS.off_hand]
    .filter(slot => name ? window.slots[slot]?.name === name : !window.slots[slot] && (slot === home || slot < 45))
    .filter(slot => !name || !enchantments || hasJust(bot, window.slots[slot], enchantments))
    .filter(slot => !name || !potion || potion.includes(componentsOf(bot, window.slots[slot])?.potion))
    .sort((a, b) => wear(b) - wear(a))
  if (source === undefined) {
    throw name ? new Failure('missing_item', `The bot has no ${name}.`, name) : noRoom(window.slots[home].name)
  }
  if (where === 'hand' && hotbar.includes(source)) {
    bot.setQuickBarSlot(source - window.hotbarStart)
  } else if (source !== home) {
    if (where === 'hand') bot.setQuickBarSlot((hotbar.find(slot => !window.slots[slot]) ?? home) - window.hotbarStart)
    const destination = where === 'hand' ? hand() : home
    if (name) await windows.click(window, source)
    await windows.click(window, destination)
    if (window.selectedItem) await windows.click(window, source)
    await windows.finish(window)
    if ((window.slots[destination]?.name ?? null) !== name) {
      throw new Failure('refused', `The server did not let the bot put ${name ?? 'nothing'} in its ${where} slot.`, name)
    }
  }
  // Taking another item in hand starts the attack cooldown.
  if (bot.heldItem?.name !== heldBefore) session.swungAt = performance.now()
}

async function eat ({ bot, windows }, task) {
  const { name } = bot.heldItem
  const count = carried(bot, name)
  const { food } = bot
  const eaten = () => carried(bot, name) < count
  bot.activateItem()
  try {
    await task.answered(() => eaten() || bot.food > food, EAT_MS)
  } finally {
    if (!eaten() && bot.food <= food) bot.deactivateItem()
  }
  if (!await task.until(() => eaten() && (bot.food > food || food === 20 || name === 'potion'), 200)) await windows.confirm(bot.inventory)
  if (!eaten() && bot.food <= food) throw new Failure('refused', `The server did not let the bot eat the ${name}.`, name)
}

async function raiseshield ({ bot }, task, { toward: [x, , z], ticks }) {
  const { position } = bot.entity
  bot.look(Math.atan2(position.x - x, position.z - z), 0, true)
  bot.activateItem(true)
  try {
    await task.sleep(ticks * TICK_MS)
  } finally {
    bot.deactivateItem()
  }
}

async function toss ({ bot, windows }, task, { item: name, count, toward, enchantments, potion }) {
  const window = bot.inventory
  const { position, yaw } = bot.entity
  bot.look(toward ? Math.atan2(position.x - toward[0], position.z - toward[2]) : yaw, TOSS_PITCH, true)
  await task.tick()
  const before = carried(bot, name)
  let left = count
  for (const slot of plainFirst(bot, window, ownSlots(window).reverse())) {
    if (!left || window.slots[slot]?.name !== name) continue
    if (enchantments && !hasJust(bot, window.slots[slot], enchantments)) continue
    if (potion && !potion.includes(componentsOf(bot, window.slots[slot])?.potion)) continue
    const spare = Math.max(window.slots[slot].count - left, 0)
    left -= window.slots[slot].count - spare
    await windows.click(window, slot)
    for (let i = 0; i < spare; i++) await windows.click(window, slot, RIGHT)
    await windows.click(window, OUTSIDE)
  }
  await windows.finish(window)
  if (carried(bot, name) >= before) throw new Failure('refused', `The server did not let the bot toss the ${name}.`, name)
}

function craft (session, task, request) {
  if (!request.table) return craftIn(session, task, session.bot.inventory, 2, request)
  return within(session, task, request.table, request.aim, /crafting/, window => craftIn(session, task, window, 3, request))
}

/** One craft at a time, with one item in each cell, as bot.craft does: the way that every server understands. */
async function craftIn ({ clock, windows }, task, window, width, { rows, times, output }) {
  const grid = range(1, 1 + width * width)
  const own = ownSlots(window)
  const held = () => countItems(own.map(slot => window.slots[slot]))[output] ?? 0
  const cells = rows.flatMap((row, y) => row.map((name, x) => ({ name, slot: 1 + x + width * y }))).filter(cell => cell.name)
  const clearGrid = async () => {
    if (!grid.some(slot => window.slots[slot])) return
    for (const slot of grid) await windows.take(window, slot)
    await windows.finish(window)
  }
  try {
    for (let made = 0; made < times; made++) {
      task.signal.throwIfAborted()
      await clearGrid()
      for (const { name, slot } of cells) {
        if (!await windows.move(window, name, 1, own, [slot])) throw new Failure('missing_item', `The ${name} ran out.`, name)
      }
      await windows.finish(window)
      if (!await clock.answers(() => window.slots[0]?.name === output, 1500)) {
        throw new Failure('refused', `The server does not make ${output} from that grid.`, output)
      }
      const before = held()
      if (!await windows.take(window, 0)) throw noRoom(output)
      for (const slot of grid) window.updateSlot(slot, null)
      await windows.finish(window)
      if (held() <= before) throw new Failure('refused', `The server did not hand over the ${output}.`, output)
    }
  } finally {
    await clearGrid()
  }
}

function furnace (session, task, request) {
  const { windows } = session
  return within(session, task, request.at, request.aim, /furnace|smoker/, async window => {
    const own = ownSlots(window)
    const held = name => countItems(own.map(slot => window.slots[slot]))[name] ?? 0
    for (const part of request.take) {
      const slot = FURNACE_SLOTS[part]
      if (!await windows.take(window, slot)) throw noRoom(window.slots[slot].name)
    }
    await windows.finish(window)
    for (const part of ['input', 'fuel'].filter(part => request[part])) {
      const [name, count] = request[part]
      const there = window.slots[FURNACE_SLOTS[part]]
      const before = held(name)
      if (before < count) throw new Failure('missing_item', `The bot has ${before} ${name}, not ${count}.`, name)
      const { stackSize } = session.bot.registry.itemsByName[name]
      if ((there && there.name !== name) || (there?.count ?? 0) + count > stackSize) {
        throw new Failure('no_room', `The furnace's ${part} slot has no room for ${count} ${name}.`, name)
      }
      await windows.move(window, name, count, own, [FURNACE_SLOTS[part]])
      await windows.finish(window)
      if (count && held(name) >= before) throw new Failure('refused', `The furnace does not take ${name} as ${part}.`, name)
    }
    // An item may be finished while the window is open. What is asked for is not left behind.
    for (let tries = 0; tries < 3 && request.take.includes('output') && window.slots[FURNACE_SLOTS.output]; tries++) {
      if (!await windows.take(window, FURNACE_SLOTS.output)) break
      await windows.finish(window)
    }
    const filled = Object.entries(FURNACE_SLOTS).filter(([, slot]) => window.slots[slot])
    return { slots: Object.fromEntries(filled.map(([part, slot]) => [part, [window.slots[slot].name, window.slots[slot].count]])) }
  })
}

function container (session, task, { at, aim, put, take }) {
  const { windows } = session
  return within(session, task, at, aim, /generic|chest|container|shulker|barrel/, async window => {
    const inside = range(0, window.inventoryStart)
    for (const [amounts, from, to] of [[put, ownSlots(window), inside], [take, inside, ownSlots(window)]]) {
      for (const [name, count] of Object.entries(amounts)) {
        task.signal.throwIfAborted()
        if (await windows.move(window, name, count, from, to)) await windows.finish(window)
      }
    }
    return { contents: countItems(inside.map(slot => window.slots[slot])) }
  })
}

module.exports = { equip, eat, raiseshield, toss, craft, furnace, container }
