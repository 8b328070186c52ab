// Trading with a villager, by mineflayer's own functions.
const { target } = require('../hands')
const { stackOf } = require('../senses')
const { Failure } = require('../task')
const { countItems, ownSlots, room } = require('../windows')
const { ANSWER_MS, noRoom, opened } = require('./opened')

const MAX_OFFERS = 64

function priceOf (offer) {
  const first = [offer.inputItem1.name, offer.realPrice]
  return offer.hasItem2 ? [first, [offer.inputItem2.name, offer.inputItem2.count]] : [first]
}

function dealsLeft (offer) {
  return offer.tradeDisabled ? 0 : Math.max(offer.maximumNbTradeUses - offer.nbTradeUses, 0)
}

/** One at a time, since bot.trade cannot be stopped, and would go on clicking in whatever window is open. */
async function deal ({ bot, windows }, task, window, index) {
  const offer = window.trades[index]
  if (!offer) throw new Failure('refused', `The villager has no offer number ${index + 1}.`, 'villager')
  const { name } = offer.outputItem
  const held = item => countItems(ownSlots(window).map(slot => window.slots[slot]))[item] ?? 0
  if (!dealsLeft(offer)) throw new Failure('refused', `The villager has no more ${name} for now.`, name)
  for (const [item, count] of priceOf(offer)) {
    if (held(item) < count) throw new Failure('missing_item', `That takes ${count} ${item}, and the inventory has ${held(item)}.`, item)
  }
  if (room(window, ownSlots(window), offer.outputItem) < offer.outputItem.count) throw noRoom(name)
  const before = held(name)
  let ended = false
  bot.trade(window, index, 1).catch(() => {}).finally(() => { ended = true })
  await task.clock.answers(() => ended, 2 * ANSWER_MS)
  await windows.finish(window)
  if (held(name) <= before) throw new Failure('refused', `The villager did not hand over the ${name}.`, name)
}

function trade (session, task, { entity, height, offer, times }) {
  const { bot } = session
  const villager = target(bot, entity, height)
  const silence = () => new Failure('refused', `This ${villager.name} has nothing to trade.`, villager.name)
  if (villager.name !== 'villager') throw silence()
  bot.lookAt(villager.position.offset(0, 1, 0), true)
  return opened(session, task, () => bot.openVillager(villager), silence, async window => {
    const trades = () => window.trades.slice(0, MAX_OFFERS).map(each => [priceOf(each), stackOf(bot, each.outputItem), dealsLeft(each)])
    try {
      for (let made = 0; offer !== null && made < times; made++) {
        task.signal.throwIfAborted()
        await deal(session, task, window, offer)
      }
    } catch (error) {
      if (error instanceof Failure) return { failure: [error.kind, error.message, error.subject], trades: trades() }
      throw error
    }
    return { trades: trades() }
  })
}

module.exports = { trade }
