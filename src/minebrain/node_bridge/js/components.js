// An item's enchantments, potion and name: from its components since 1.20.5, and from its NBT before.
const nbt = require('prismarine-nbt')

const MAX_ENCHANTMENTS = 64
const bare = name => String(name).replace(/^minecraft:/, '')
const enchantmentNames = new WeakMap()

/** Since 1.21 a server numbers its enchantments itself, and says how before the game begins. */
function watchEnchantments (bot) {
  bot._client.on('registry_data', ({ id, entries }) => {
    if (id === 'minecraft:enchantment') enchantmentNames.set(bot, entries.map(entry => bare(entry.key)))
  })
}

function enchantmentName (bot, id) {
  return enchantmentNames.get(bot)?.[id] ?? bot.registry.enchantments[id]?.name ?? `unknown_${id}`
}

function fromComponents (bot, components) {
  const data = type => components.get(type)?.data
  const listed = ['enchantments', 'stored_enchantments'].flatMap(type => data(type)?.enchantments ?? [])
  return {
    enchantments: listed.map(({ id, level }) => [enchantmentName(bot, id), level]),
    potion: data('potion_contents')?.potionId ?? null,
    repairCost: data('repair_cost') ?? 0
  }
}

function fromTag (tag) {
  const listed = [tag.Enchantments, tag.StoredEnchantments].flat().filter(entry => entry?.id)
  return {
    enchantments: listed.map(({ id, lvl }) => [bare(id), Number(lvl) || 0]),
    potion: tag.Potion ? bare(tag.Potion) : null,
    repairCost: Number(tag.RepairCost) || 0
  }
}

/** Null for a plain item. A potion is a name or the game's number for it, and `name` is a chat component. */
function componentsOf (bot, item) {
  const { enchantments, potion, repairCost } = item.componentMap
    ? fromComponents(bot, item.componentMap)
    : fromTag(item.nbt ? nbt.simplify(item.nbt) : {})
  if (!enchantments.length && potion === null && !item.customName && !repairCost) return null
  return { enchantments: enchantments.slice(0, MAX_ENCHANTMENTS), potion, name: item.customName, repairCost }
}

/** Whether the item has these enchantments, at these levels, and no others. */
function hasJust (bot, item, enchantments) {
  const written = pairs => pairs.map(String).sort().join()
  return written(componentsOf(bot, item)?.enchantments ?? []) === written(enchantments)
}

module.exports = { componentsOf, enchantmentName, hasJust, watchEnchantments }
