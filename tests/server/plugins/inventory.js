// A player's 46 slots, numbered as in their own window, and what is done with them outside any window.
const { Slot } = require('../lib/menu')
const { alike, less, resized, stackOf } = require('../lib/stacks')

const ARMOR = { head: 5, torso: 6, legs: 7, feet: 8 }
const HOTBAR = 36
const OFF_HAND = 45
const FILL_ORDER = Array.from({ length: 36 }, (_, index) => 9 + ((index + 27) % 36))
const BREAK_STATUS = { [OFF_HAND]: 48, 5: 49, 6: 50, 7: 51, 8: 52 }
const HAND_BREAK_STATUS = 47
const [DROP_STACK, DROP_ONE, SWAP_HANDS] = [3, 4, 6]

module.exports.player = function (player, serv) {
  const { items } = serv.rules
  const slots = (player.slots = Array(46).fill(null))
  player.selected = 0

  player.handSlot = (hand = 0) => (hand ? OFF_HAND : HOTBAR + player.selected)
  player.held = hand => slots[player.handSlot(hand)]
  player.armorSlots = Object.values(ARMOR)
  player.toss = stack => serv.toss(player, stack)
  const wornAt = stack => ARMOR[items[stack.name].armor?.slot]

  // Returns what does not fit.
  player.receive = stack => {
    const begun = [player.handSlot(), OFF_HAND, ...FILL_ORDER].filter(index => alike(slots[index], stack))
    for (const index of [...begun, ...FILL_ORDER])
      stack &&= new Slot(slots, index).put(stack, items[stack.name].stack_size)
    return stack
  }

  player.give = stack => {
    let rest = stack && player.receive(stack)
    while (rest) {
      const count = Math.min(rest.count, items[rest.name].stack_size)
      player.toss(resized(rest, count))
      rest = less(rest, count)
    }
  }

  // Uses up one of what a hand holds, perhaps for something else: an empty bucket for a full one.
  player.spend = (hand, inReturn) => {
    if (player.creative) return
    const index = player.handSlot(hand)
    slots[index] = less(slots[index])
    const given = typeof inReturn === 'string' ? stackOf(inReturn) : inReturn
    if (given && slots[index]) player.give(given)
    else if (given) slots[index] = given
  }

  player.wear = (index, amount = 1) => {
    const stack = slots[index]
    if (!stack || !items[stack.name].durability) return
    const damage = stack.damage + amount
    slots[index] = damage < items[stack.name].durability ? { ...stack, damage } : null
    if (!slots[index]) serv.sendStatus(player, BREAK_STATUS[index] ?? HAND_BREAK_STATUS)
  }

  const exchange = (a, b) => {
    ;[slots[a], slots[b]] = [slots[b], slots[a]]
  }

  const grid = serv.craftingGrid(player, slots, 2)
  const armor = player.armorSlots.map(
    index => new Slot(slots, index, { limit: 1, accepts: stack => wornAt(stack) === index })
  )
  player.menu = player.ownMenu = player.newMenu(0, {
    own: [...grid.own, ...armor],
    after: [new Slot(slots, OFF_HAND)],
    prefers: stack => armor.filter(slot => !slot.stack && slot.accepts(stack)),
    onClose: grid.onClose
  })

  player.on('spawned', () => player.send('held_item_slot', { slot: player.selected }))
  player.onPacket('held_item_slot', ({ slotId }) => {
    if (slotId >= 0 && slotId < 9) player.selected = slotId
  })

  player.onPacket('block_dig', ({ status }) => {
    const held = player.held()
    if (status === SWAP_HANDS) exchange(player.handSlot(), OFF_HAND)
    if (!held || (status !== DROP_STACK && status !== DROP_ONE)) return
    const count = status === DROP_ONE ? 1 : held.count
    player.toss(resized(held, count))
    slots[player.handSlot()] = less(held, count)
    // Vanilla expects the client to have made this change itself, and does not send it.
    const { menu } = player
    menu.believed[menu.own.length + 27 + player.selected] = player.held()
  })

  player.on('useItem', (stack, hand) => wornAt(stack) && exchange(player.handSlot(hand), wornAt(stack)))
}
