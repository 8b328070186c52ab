// The enchanting table, the anvil and the grindstone.
const { componentsOf, enchantmentName, hasJust } = require('../components')
const { plainText } = require('../senses')
const { Failure } = require('../task')
const { ownSlots } = require('../windows')
const { ANSWER_MS, noRoom, openedBlock } = require('./opened')

const [FIRST, SECOND, RESULT] = [0, 1, 2]

/** Lays the very copy that Python chose in a slot. mineflayer's own ways tell copies apart only by their NBT. */
async function lay ({ bot, windows }, window, { name, count, usesLeft, enchantments }, slot) {
  const suits = item => item?.name === name && hasJust(bot, item, enchantments) &&
    (usesLeft === null || item.maxDurability - item.durabilityUsed === usesLeft)
  const from = ownSlots(window).filter(own => suits(window.slots[own]))
  if (await windows.move(window, name, count, from, [slot]) < count) throw new Failure('missing_item', `The bot lacks that ${name}.`, name)
}

function enchant (session, task, { at, target, reagent, row }) {
  const { bot, windows } = session
  return openedBlock(session, task, at, bot.openEnchantmentTable, async table => {
    await lay(session, table, { ...target, count: 1 }, FIRST)
    if (row !== null) await windows.move(table, reagent, row + 1, ownSlots(table), [SECOND])
    await task.answered(() => table.enchantments.some(offer => offer.level > 0), ANSWER_MS)
    await windows.finish(table)
    const rows = table.enchantments
      .map(({ level, expected }, index) => [index, level, enchantmentName(bot, expected.enchant), expected.level])
      .filter(([, needs, , level]) => needs > 0 && level > 0)
    if (row === null) return { rows }
    const [, needs] = rows.find(([index]) => index === row) ?? []
    if (!needs) throw new Failure('refused', `The table offers nothing in row ${row + 1}.`)
    const { level } = bot.experience
    const creative = bot.game.gameMode === 'creative'
    if (level < needs && !creative) throw new Failure('refused', `That takes level ${needs}, and the bot has level ${level ?? 0}.`)
    table.enchant(row).catch(() => {})
    table.emit('ready') // mineflayer waits for all three rows, and a server is silent about one that stays dark
    if (!await task.answered(() => table.slots[FIRST] && !hasJust(bot, table.slots[FIRST], []), ANSWER_MS)) {
      throw new Failure('refused', `The server did not enchant the ${target.name}.`, target.name)
    }
    if (!creative) await task.answered(() => bot.experience.level < level, ANSWER_MS)
    await windows.confirm(table)
    if (await windows.take(table, FIRST)) await windows.finish(table)
    return { rows }
  })
}

function combine (session, task, { at, first, second }) {
  const { bot, windows } = session
  const open = block => /anvil/.test(block.name) ? bot.openAnvil(block) : bot.openBlock(block)
  return openedBlock(session, task, at, open, async window => {
    const isAnvil = /anvil/.test(window.type)
    const { level } = bot.experience
    await lay(session, window, first, FIRST)
    // An anvil that is not told an item's name takes it off, and charges for that.
    const name = componentsOf(bot, window.slots[FIRST])?.name
    if (isAnvil && name) bot._client.write('name_item', { name: plainText(bot, name) })
    if (second) await lay(session, window, second, SECOND)
    await windows.finish(window)
    if (!await task.answered(() => window.slots[RESULT], ANSWER_MS)) {
      throw new Failure('refused', `The server makes nothing of that ${first.name}.`, first.name)
    }
    const filled = () => ownSlots(window).filter(slot => window.slots[slot]).length
    const before = filled()
    if (!await windows.take(window, RESULT)) throw noRoom(first.name)
    if (isAnvil && bot.game.gameMode !== 'creative') await task.answered(() => bot.experience.level < level, ANSWER_MS)
    if (bot.currentWindow !== window) return // the anvil broke, which closes it
    await windows.finish(window)
    if (window.slots[FIRST] && filled() <= before) throw new Failure('refused', `The server did not hand over the ${first.name}.`, first.name)
  })
}

module.exports = { combine, enchant, lay }
