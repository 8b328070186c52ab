// Clicking in windows.
//
// A server answers clicks with whole pictures of the window, which arrive late and undo mineflayer's prediction of
// later clicks. So clicks go out in one burst, before any answer is read, and `confirm` then waits for the server's
// picture to catch up with the prediction.
const { rightClick } = require('./aim')
const { hasJust } = require('./components')
const { Failure } = require('./task')

const OUTSIDE = -999
const LEFT = 0
const RIGHT = 1
const ANSWER_MS = 2500

function countItems (items) {
  const counts = {}
  for (const item of items) if (item) counts[item.name] = (counts[item.name] ?? 0) + item.count
  return counts
}

function range (start, end) {
  return Array.from({ length: end - start }, (_, i) => start + i)
}

/** The bot's 36 slots in a window, the hotbar first. */
function ownSlots (window) {
  return [...range(window.hotbarStart, window.inventoryEnd), ...range(window.inventoryStart, window.hotbarStart)]
}

/** So that an enchanted copy is not given away or used up while there is another. */
function plainFirst (bot, window, slots) {
  const rank = slot => Number(Boolean(window.slots[slot]) && !hasJust(bot, window.slots[slot], []))
  return [...slots].sort((a, b) => rank(a) - rank(b))
}

function copyOwnSlots (inventory, window) {
  for (let i = 0; i < window.inventoryEnd - window.inventoryStart; i++) {
    const item = inventory.slots[inventory.inventoryStart + i]
    window.updateSlot(window.inventoryStart + i, item && Object.assign(Object.create(Object.getPrototypeOf(item)), item))
  }
}

/** Where an item fits among some slots, as [slot, how many], with begun stacks first. */
function spaces (window, slots, item) {
  const kind = stack => JSON.stringify([stack.type, stack.nbt, stack.components ?? []])
  const begun = slots.filter(slot => window.slots[slot] && kind(window.slots[slot]) === kind(item))
  return [...begun, ...slots.filter(slot => !window.slots[slot])]
    .map(slot => [slot, item.stackSize - (window.slots[slot]?.count ?? 0)])
    .filter(([, room]) => room > 0)
}

function room (window, slots, item) {
  return spaces(window, slots, item).reduce((sum, [, count]) => sum + count, 0)
}

/** What a prediction covers: not a recipe's result, nor the slots that a furnace changes by itself. */
function picture (window) {
  const first = /furnace|smoker/.test(window.type) ? window.inventoryStart : window.craftingResultSlot + 1
  return [window.selectedItem, ...window.slots.slice(first)].map(item => item ? `${item.type}x${item.count}` : '').join()
}

class Windows {
  constructor (bot, clock) {
    this.bot = bot
    this.clock = clock
    this.unreadableAt = 0
    this.pictures = 0
    this.toldAt = 0
    this.confirmed = ''
    // By whether it is the bot's own window: a simple server may answer for one kind alone.
    this.silent = new Set()
    bot.inventory.setMaxListeners(0)
    bot.setMaxListeners(0)
    bot._client.on('set_slot', () => { this.toldAt = performance.now() })
    bot._client.on('unreadable', name => { if (/^(window_items|open_window)$/.test(name)) this.unreadableAt = performance.now() })
    let opening = false
    bot._client.on('open_window', () => { opening = true })
    bot._client.on('window_items', ({ windowId, items }) => {
      this.toldAt = performance.now()
      this.pictures++
      // The game's windows share the player's slots, so a server may leave those to the inventory's own picture.
      const window = bot.currentWindow
      if (window && (windowId === 0 || (opening && items.length <= window.inventoryStart))) copyOwnSlots(bot.inventory, window)
      if (windowId !== 0) opening = false
    })
  }

  /** Null if the server ignores the click. */
  async open (task, cell, aim, kind) {
    const { bot } = this
    const began = performance.now()
    const block = bot.blockAt(cell)
    let window = null
    const opened = value => { window = value }
    bot.once('windowOpen', opened)
    try {
      await rightClick(bot, task, cell, aim)
      await task.answered(() => window || this.unreadableAt > began, ANSWER_MS)
    } finally {
      bot.off('windowOpen', opened)
    }
    if (!window && this.unreadableAt > began) {
      // Closing a window copies its slots to the inventory, and these are empty.
      bot._client.write('close_window', { windowId: bot.currentWindow?.id ?? 0 })
      bot.currentWindow = null
      throw new Failure('refused', `The ${block.name} at ${cell} holds something that the bot cannot read.`, block.name)
    }
    window = bot.currentWindow
    if (!window) return null
    if (!kind.test(window.type)) {
      await this.close(window)
      throw new Failure('refused', `The ${block.name} at ${cell} opened as ${window.type}.`, block.name)
    }
    window.setMaxListeners(0)
    await this.confirm(window)
    return window
  }

  async close (window) {
    if (this.bot.currentWindow === window) await this.bot.closeWindow(window)
    await this.confirm(this.bot.inventory)
  }

  async click (window, slot, button = LEFT) {
    const { bot } = this
    if (window !== (bot.currentWindow ?? bot.inventory)) throw new Failure('refused', 'The server closed the window.')
    const answered = bot.clickWindow(slot, button, 0)
    // Before 1.17 a click counts only once it is confirmed.
    if (bot.supportFeature('transactionPacketExists')) await answered
    else answered.catch(() => {})
  }

  /** Waits until the window is as the server has it. */
  async confirm (window) {
    const predicted = picture(window)
    const began = performance.now()
    const pictures = this.pictures
    const own = window === this.bot.inventory
    const asks = this.bot.supportFeature('stateIdUsed')
    const expectsPicture = asks && !this.silent.has(own)
    if (asks) this.bot._syncWindow(window).catch(() => {})
    await this.clock.answers(() => {
      if (this.unreadableAt > began) return true
      const since = Math.max(this.toldAt, began)
      const quiet = performance.now() - since
      const agreed = picture(window) === predicted
      // The picture from before the clicks may be a late one, with the answer to them still to come.
      const settled = quiet > (picture(window) === this.confirmed ? 1500 : 300) && this.clock.hasRun(since, 1)
      if (this.pictures > pictures) return agreed || settled
      return !expectsPicture && quiet > (agreed ? 100 : 300)
    }, ANSWER_MS)
    this.confirmed = picture(window)
    if (this.pictures > pictures) this.silent.delete(own)
    else this.silent.add(own)
  }

  /** Moves up to `count` of an item between two sets of slots, and returns how many moved. */
  async move (window, name, count, from, to) {
    let moved = 0
    for (const slot of plainFirst(this.bot, window, from)) {
      const item = window.slots[slot]
      if (item?.name !== name) continue
      const amount = Math.min(count - moved, item.count, room(window, to, item))
      if (!amount) continue
      const spare = item.count - amount
      await this.click(window, slot)
      if (spare <= amount) {
        for (let i = 0; i < spare; i++) await this.click(window, slot, RIGHT)
        await this.stow(window, to)
      } else {
        for (let i = 0; i < amount; i++) await this.click(window, spaces(window, to, window.selectedItem)[0][0], RIGHT)
        await this.click(window, slot)
      }
      moved += amount
    }
    return moved
  }

  /** Puts down what the cursor holds. */
  async stow (window, slots = ownSlots(window)) {
    for (const [slot] of window.selectedItem ? spaces(window, slots, window.selectedItem) : []) {
      if (window.selectedItem) await this.click(window, slot)
    }
  }

  /** Takes a whole slot into the inventory, if it fits. Nothing can be put back into a result slot. */
  async take (window, slot) {
    const item = window.slots[slot]
    if (!item) return true
    if (room(window, ownSlots(window), item) < item.count) return false
    await this.click(window, slot)
    await this.stow(window)
    return true
  }

  /** Confirms the clicks so far. An item that was picked up among them can leave something on the cursor. */
  async finish (window) {
    await this.confirm(window)
    if (!window.selectedItem) return
    await this.stow(window)
    await this.confirm(window)
  }
}

module.exports = { OUTSIDE, RIGHT, Windows, countItems, ownSlots, plainFirst, range, room }
