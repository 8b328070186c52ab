// The inventory, a chest and a furnace, with the server's own picture of each.
const KINDS = { chest: 'minecraft:generic_9x3', furnace: 'minecraft:furnace' }

class Windows {
  constructor (game) {
    const { client, registry } = this.game = game
    this.Item = require('prismarine-item')(registry)
    this.library = require('prismarine-windows')(registry)
    this.inventory = this.library.createWindow(0, 'minecraft:inventory', '')
    this.stored = { chest: [], furnace: [] }
    this.opened = null
    this.hotbar = 0
    this.afterClick = () => {}
    client.on('held_item_slot', ({ slotId }) => { this.hotbar = slotId })
    client.on('window_click', click => this.click(click))
    client.on('close_window', () => this.close())
  }

  get held () {
    return this.inventory.slots[36 + this.hotbar]
  }

  /** An item by its name, or by an id that the version need not have. */
  stack (item, count) {
    return new this.Item(this.game.registry.itemsByName[item]?.id ?? item, count)
  }

  /** `data` is the item's `nbt`, or since 1.20.5 its `components`. */
  give (item, count, data) {
    this.inventory.updateSlot(this.inventory.firstEmptyInventorySlot(), Object.assign(this.stack(item, count), data))
    this.show()
  }

  spend () {
    if (!--this.held.count) this.inventory.updateSlot(this.held.slot, null)
    this.show()
  }

  open (block) {
    const window = this.opened = this.library.createWindow(1, KINDS[block], '')
    this.block = block
    this.stored[block].forEach((item, slot) => window.updateSlot(slot, item))
    for (let i = 0; i < 36; i++) window.updateSlot(window.inventoryStart + i, this.inventory.slots[9 + i])
    const inventoryType = this.library.windows[KINDS[block]].type
    this.game.client.write('open_window', { windowId: 1, inventoryType, windowTitle: this.game.text(block) })
    this.show()
  }

  close () {
    const window = this.opened
    if (!window) return
    this.stored[this.block] = window.slots.slice(0, window.inventoryStart)
    for (let i = 0; i < 36; i++) this.inventory.updateSlot(9 + i, window.slots[window.inventoryStart + i])
    this.opened = null
  }

  /** Vanilla answers only a click that shows the client to be out of step, as the bot's question does. */
  click (click) {
    const window = this.opened ?? this.inventory
    if (click.mode === 0) window.acceptClick({ ...click, item: window.slots[click.slot] })
    if (click.mode === 0) this.afterClick(window, click)
    if (click.stateId === -1) this.show()
  }

  show () {
    const window = this.opened ?? this.inventory
    const items = window.slots.map(item => this.Item.toNotch(item))
    const packet = { windowId: window.id, stateId: 1, items, carriedItem: this.Item.toNotch(window.selectedItem) }
    const { client } = this.game
    let bytes = client.serializer.createPacketBuffer({ name: 'window_items', params: packet })
    if (this.opened && this.rawSlot) {
      // The first slot follows the packet's id, the window's, the state and the count, and is one byte when empty.
      bytes = Buffer.concat([bytes.subarray(0, 4), Buffer.from(this.rawSlot, 'hex'), bytes.subarray(5)])
      client.writeRaw(bytes)
    } else {
      client.write('window_items', packet)
    }
  }
}

module.exports = { Windows }
