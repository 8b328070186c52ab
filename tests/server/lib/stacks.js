// A stack is { name, count, damage, components }, or null when empty. Stacks are replaced, never changed.
// The components are those other than damage, as the protocol carries them.
const { entryId } = require('./text')

const stackOf = (name, count = 1, damage = 0, components = []) =>
  count > 0 ? { name, count, damage, components } : null
const resized = (stack, count) => stack && stackOf(stack.name, count, stack.damage, stack.components)
const less = (stack, count = 1) => resized(stack, stack.count - count)
const kindOf = ({ name, damage, components }) => JSON.stringify([name, damage, components])
const alike = (a, b) => Boolean(a && b) && kindOf(a) === kindOf(b)
const same = (a, b) => (a && b ? alike(a, b) && a.count === b.count : a === b)

function toWire(registry, stack) {
  if (!stack) return { itemCount: 0 }
  const components = [...(stack.damage ? [{ type: 'damage', data: stack.damage }] : []), ...stack.components]
  return {
    itemCount: stack.count,
    itemId: registry.itemsByName[stack.name].id,
    addedComponentCount: components.length,
    removedComponentCount: 0,
    components,
    removeComponents: []
  }
}

function fromWire(registry, slot) {
  const damage = slot.components?.find(component => component.type === 'damage')?.data
  const others = slot.components?.filter(component => component.type !== 'damage')
  return stackOf(registry.items[slot.itemId]?.name, slot.itemCount, damage, others)
}

const enchantmentsKey = name => (name === 'enchanted_book' ? 'stored_enchantments' : 'enchantments')

// As the fields of Python's Stack, and back.
function toRules({ registry, rules }, stack) {
  if (!stack) return null
  const data = type => stack.components.find(component => component.type === type)?.data
  const names = registry.loginPacket.dimensionCodec['minecraft:enchantment'].entries.map(({ key }) => key.split(':')[1])
  const enchantments = (data(enchantmentsKey(stack.name))?.enchantments ?? []).map(({ id, level }) => [names[id], level])
  const { durability } = rules.items[stack.name]
  const components = { enchantments, repair_cost: data('repair_cost') ?? 0 }
  return { item: stack.name, count: stack.count, uses_left: durability ? durability - stack.damage : null, components }
}

function fromRules({ registry, rules }, { item, count, uses_left: left, components }) {
  const enchantments = components.enchantments.map(([name, level]) => ({ id: entryId(registry, 'enchantment', name), level }))
  const parts = [
    enchantments.length && { type: enchantmentsKey(item), data: { enchantments, showTooltip: true, showInTooltip: true } },
    components.repair_cost && { type: 'repair_cost', data: components.repair_cost }
  ]
  return stackOf(item, count, left ? rules.items[item].durability - left : 0, parts.filter(Boolean))
}

// What a list of the rules' drops yields this time.
function roll(drops) {
  const won = drops.filter(drop => Math.random() < drop.chance)
  return won
    .filter(drop => !won.some(other => other.replaces === drop.item))
    .map(drop => stackOf(drop.item, drop.least + Math.floor(Math.random() * (drop.most - drop.least + 1))))
    .filter(Boolean)
}

module.exports = { stackOf, resized, less, alike, same, toWire, fromWire, toRules, fromRules, roll }
