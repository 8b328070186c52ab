// The brewing stand, the smithing table, and drinking. A potion's effect is shown, and does nothing. Stands are not saved.
const link = require('../lib/link')
const { Slot } = require('../lib/menu')
const { less, stackOf } = require('../lib/stacks')

const BOTTLES = [0, 1, 2]
const [INGREDIENT, FUEL] = [3, 4]
const [TEMPLATE, BASE, ADDITION, RESULT] = [0, 1, 2, 3]
const DRINKING_TICKS = 32

const numberOf = stack => stack?.components.find(({ type }) => type === 'potion_contents')?.data.potionId
const bottleOf = (name, potionId) => stackOf(name, 1, 0, [{ type: 'potion_contents', data: { potionId, customEffects: [] } }])

module.exports.server = function (serv) {
  const { brewing } = serv.rules
  const stands = new Map()
  serv.bottleOf = bottleOf

  async function work(stand) {
    const { slots } = stand
    const turn = ++stand.turn
    if (!stand.charges && slots[FUEL]) [stand.charges, slots[FUEL]] = [brewing.brews_a_fuel, less(slots[FUEL])]
    const mix = slot => slots[slot] && slots[INGREDIENT] && link.consult('mix', slots[slot].name, numberOf(slots[slot]), slots[INGREDIENT].name)
    const made = await Promise.all(BOTTLES.map(mix))
    if (!stand.charges || !made.some(Boolean)) return
    serv.later(brewing.ticks, () => {
      if (turn !== stand.turn) return
      made.forEach((bottle, slot) => bottle && (slots[slot] = bottleOf(...bottle)))
      slots[INGREDIENT] = less(slots[INGREDIENT])
      stand.charges--
      work(stand)
    })
  }

  serv.standAt = at => {
    if (!stands.has(String(at))) stands.set(String(at), { slots: Array(5).fill(null), charges: 0, turn: 0 })
    const stand = stands.get(String(at))
    return { slots: stand.slots, onChange: () => work(stand) }
  }
  serv.on('blockChanged', at => {
    const stand = serv.world.get(at).name !== brewing.stand && stands.get(String(at))
    if (!stand) return
    stand.turn++
    serv.dropFromBlock(at, stand.slots.filter(Boolean))
    stands.delete(String(at))
  })
}

module.exports.player = function (player, serv) {
  const { brewing, smithing, knowledge } = serv.rules
  const only = name => ({ accepts: stack => stack.name === name })

  player.onUseBlock(/^brewing_stand$/, at => {
    const { slots, onChange } = serv.standAt(at)
    const bottle = { accepts: stack => numberOf(stack) !== undefined, limit: 1, onChange }
    const own = [...BOTTLES.map(index => new Slot(slots, index, bottle)), new Slot(slots, INGREDIENT, { onChange })]
    player.openWindow(at, 'brewing_stand', 'container.brewing', { own: [...own, new Slot(slots, FUEL, { ...only(brewing.fuel), onChange })] })
  })

  player.onUseBlock(/^smithing_table$/, at => {
    const store = [null, null, null, null]
    function onChange() {
      const [template, base, addition] = store
      const name = base?.name.replace(smithing.base, smithing.result)
      store[RESULT] = template && addition && base && name !== base.name && serv.rules.items[name] ? { ...base, name } : null
    }
    const inputs = [
      new Slot(store, TEMPLATE, { ...only(smithing.template), onChange }),
      new Slot(store, BASE, { onChange }),
      new Slot(store, ADDITION, { ...only(smithing.addition), onChange })
    ]
    const onTake = () => inputs.forEach(slot => (slot.stack = less(slot.stack)))
    player.openWindow(at, 'smithing', 'container.upgrade', {
      own: [...inputs, new Slot(store, RESULT, { accepts: () => false, whole: true, backwards: true, onTake })],
      onClose: () => store.slice(0, RESULT)
    })
  })

  player.on('useItem', (held, hand) => {
    if (held.name !== brewing.plain) return
    serv.later(DRINKING_TICKS, () => {
      if (!player.online || player.held(hand) !== held) return
      player.spend(hand, 'glass_bottle')
      const { effect, ticks } = brewing.doses[knowledge.potions[numberOf(held)]] ?? {}
      if (!ticks) return
      const effectId = serv.registry.effectsArray.find(({ name }) => name.toLowerCase() === effect.replace('_', '')).id
      player.send('entity_effect', { entityId: player.id, effectId, amplifier: 0, duration: ticks, flags: 6 })
      serv.later(ticks, () => player.online && player.send('remove_entity_effect', { entityId: player.id, effectId }))
    })
  })
}
