// Opening and closing windows, and keeping the client's copy true in the way that vanilla does:
// the client says what a click changed, and is told only where it is wrong, or everything if it was behind.
const { cellBox, eyes, gap } = require('../lib/geometry')
const { Menu } = require('../lib/menu')
const { fromWire, same, toWire } = require('../lib/stacks')
const { translated } = require('../lib/text')

const TYPES = {
  generic_9x3: 2, generic_9x6: 5, crafting: 12, furnace: 14, blast_furnace: 10, smoker: 22, stonecutter: 24,
  anvil: 8, enchantment: 13, grindstone: 15, merchant: 19, brewing_stand: 11, smithing: 21
}
const STAYS_OPEN_WITHIN = 8.5

module.exports.player = function (player, serv) {
  const wire = stack => toWire(serv.registry, stack)
  const nextState = menu => (menu.stateId = (menu.stateId + 1) % 32768)
  let lastId = 0

  player.newMenu = (id, layout) =>
    Object.assign(new Menu(player, serv.rules.items, layout), {
      id,
      stateId: 0,
      believed: [],
      believedCursor: null,
      sentProperties: []
    })

  player.sendSlot = index => {
    const { menu } = player
    menu.believed[index] = menu.slots[index].stack
    player.send('set_slot', {
      windowId: menu.id,
      stateId: nextState(menu),
      slot: index,
      item: wire(menu.believed[index])
    })
  }

  player.sendWindow = () => {
    const { menu } = player
    menu.believed = menu.slots.map(slot => slot.stack)
    menu.believedCursor = menu.cursor
    player.send('window_items', {
      windowId: menu.id,
      stateId: nextState(menu),
      items: menu.believed.map(wire),
      carriedItem: wire(menu.cursor)
    })
  }

  player.sendChanges = () => {
    const { menu } = player
    menu.slots.forEach((slot, index) => same(slot.stack, menu.believed[index]) || player.sendSlot(index))
    if (!same(menu.cursor, menu.believedCursor)) {
      menu.believedCursor = menu.cursor
      player.send('set_slot', { windowId: 255, stateId: nextState(menu), slot: -1, item: wire(menu.cursor) })
    }
    const properties = menu.properties()
    properties.forEach((value, property) => {
      if (value !== menu.sentProperties[property])
        player.send('craft_progress_bar', { windowId: menu.id, property, value })
    })
    menu.sentProperties = properties
  }

  player.openWindow = (at, type, title, layout) => {
    player.closeWindow()
    lastId = (lastId % 100) + 1
    player.menu = Object.assign(player.newMenu(lastId, layout), { at, block: at && serv.world.get(at).name })
    player.send('open_window', { windowId: lastId, inventoryType: TYPES[type], windowTitle: translated(title) })
    player.sendWindow()
    player.sendChanges()
  }

  function putAway() {
    const { menu, ownMenu } = player
    for (const stack of [menu.cursor, ...(menu.onClose?.() ?? [])]) player.give(stack)
    menu.cursor = null
    if (menu === ownMenu) return
    menu.carried.forEach((slot, index) => {
      ownMenu.believed[slot.index] = menu.believed[menu.own.length + index]
    })
    player.menu = ownMenu
  }

  player.closeWindow = () => {
    if (player.menu !== player.ownMenu) player.send('close_window', { windowId: player.menu.id })
    putAway()
  }
  player.onPacket('close_window', putAway)
  player.on('leaving', putAway)

  player.onPacket('enchant_item', ({ windowId, enchantment: button }) => {
    if (windowId !== player.menu.id) return
    player.menu.onButton?.(button)
    player.sendChanges()
  })

  player.onPacket('window_click', packet => {
    const { menu } = player
    if (packet.windowId !== menu.id || packet.slot >= menu.slots.length || player.health <= 0) return
    const behind = packet.stateId !== menu.stateId
    menu.click(packet.slot, packet.mouseButton, packet.mode)
    for (const { location, item } of packet.changedSlots) menu.believed[location] = fromWire(serv.registry, item)
    menu.believedCursor = fromWire(serv.registry, packet.cursorItem)
    if (behind) player.sendWindow()
    else player.sendChanges()
  })

  player.on('spawned', player.sendWindow)
  player.on('tick', () => {
    const { at, block } = player.menu
    if (at && (serv.world.get(at).name !== block || gap(eyes(player), cellBox(at)) > STAYS_OPEN_WITHIN))
      player.closeWindow()
    player.sendChanges()
  })
}
