// flying-squid nearly as it comes, with the least that crafting needs. It confirms no dig, does not say what a dropped
// item is, and answers each click with the whole window. It prints its port, and ends with its standard input.
const squid = require('flying-squid')
const defaults = require('flying-squid/config/default-settings.json')
const { Vec3 } = require('vec3')

const VERSION = '1.21.1'
const registry = require('prismarine-registry')(VERSION)
const Item = require('prismarine-item')(registry)
const windows = require('prismarine-windows')(registry)
const RECIPES = { oak_log: ['oak_planks', 4], 'oak_planks,oak_planks': ['stick', 4], 'oak_planks,oak_planks,oak_planks,oak_planks': ['crafting_table', 1] }

const print = console.log
const serv = squid.createMCServer({
  ...defaults,
  version: VERSION,
  host: '127.0.0.1',
  port: 0,
  'online-mode': false,
  gameMode: 0,
  logging: false,
  noConsoleOutput: true,
  worldFolder: undefined,
  'view-distance': 3,
  generation: { name: 'superflat', options: {} }
})

function crafting (player) {
  const { _client: client, inventory } = player
  let table = null
  const show = window => client.write('window_items', {
    windowId: table ? 1 : 0, stateId: 0, items: window.slots.map(item => Item.toNotch(item)), carriedItem: Item.toNotch(window.selectedItem)
  })
  player.openTable = () => {
    table = windows.createWindow(1, 'minecraft:crafting', 'Crafting')
    for (let slot = 9; slot < 45; slot++) table.updateSlot(slot + 1, inventory.slots[slot])
    client.write('open_window', { windowId: 1, inventoryType: 12, windowTitle: { type: 'string', name: '', value: 'Crafting' } })
    show(table)
  }
  client.on('close_window', () => {
    for (let slot = 9; table && slot < 45; slot++) inventory.updateSlot(slot, table.slots[slot + 1])
    table = null
  })
  client.removeAllListeners('window_click')
  client.on('window_click', click => {
    const window = table ?? inventory
    const grid = table ? [1, 2, 3, 4, 5, 6, 7, 8, 9] : [1, 2, 3, 4]
    const crafted = click.slot === 0 && window.slots[0]
    if (click.mode === 0) window.acceptClick({ ...click, item: window.slots[click.slot] })
    if (crafted) grid.forEach(slot => window.updateSlot(slot, null))
    const made = RECIPES[grid.map(slot => window.slots[slot]?.name).filter(Boolean).join()]
    window.updateSlot(0, made ? new Item(registry.itemsByName[made[0]].id, made[1]) : null)
    show(window)
  })
}

serv.on('newPlayer', crafting)
serv.on('ready', async () => {
  // Its own timer makes a late tick a long one, which throws a dropped item far away or through the ground.
  serv.stopTickInterval()
  setInterval(() => serv.emit('tick', 0.05, ++serv.tickCount), 50)
  serv.getSpawnPoint = async () => new Vec3(0.5, 5, 0.5)
  serv.onBlockInteraction('crafting_table', ({ player }) => player.openTable() ?? true)
  for (const z of [0, 1]) await serv.overworld.setBlockStateId(new Vec3(3, 5, z), registry.blocksByName.oak_log.defaultState)
  print(`port ${serv.listeningPort}`)
})
process.stdin.on('end', () => process.exit(0)).resume()
