// A stand-in for a server of any version, on loopback. It prints its port, answers each line of JSON on its standard
// input with one line, and ends with that input.
const readline = require('node:readline')
const { Server } = require('minecraft-protocol')
const { Vec3 } = require('vec3')
const { announce, say } = require('./chat')
const { Game } = require('./game')
const { receive } = require('./login')

const settings = JSON.parse(process.argv[2])
const data = require('minecraft-data')(settings.version)
const reply = value => process.stdout.write(`${JSON.stringify(value ?? null)}\n`)
console.log = console.error
let game

const requests = {
  settings: changes => void Object.assign(settings, changes),
  record: () => game.record,
  block: (at, block) => game.setBlock(new Vec3(...at), block),
  give: (item, count, data) => game.windows.give(item, count, data),
  stock: (block, stacks) => { game.windows.stored[block] = stacks.map(stack => stack && game.windows.stack(...stack)) },
  say: (text, whispered) => say(game, text, whispered),
  announce: text => announce(game, text),
  knock: velocity => game.knock(velocity),
  kill: () => game.client.write('update_health', { health: 0, food: 20, foodSaturation: 0 }),
  travel: (world, type) => game.travel(world, type),
  summon: kind => game.summon(kind),
  time: ticks => game.tellTime(ticks),
  // A server that lags has aged less than the bot has.
  age: ticks => { game.age += ticks },
  protect: (on, excuse) => void Object.assign(game, { protected: on, excuse }),
  // The furnace finishes its last item just after the bot has taken what was there.
  finishOnTake (item) {
    game.windows.afterClick = window => {
      if (window.selectedItem || !window.slots[0]) return
      window.updateSlot(0, null)
      window.updateSlot(2, game.windows.stack(item, 1))
    }
  },
  itemId: name => data.itemsByName[name].id,
  componentId: name => Object.entries(data.protocol.types.SlotComponentType[1].mappings).find(([, known]) => known === name)[0],
  // Bytes that the library's definitions had no part in.
  rawSlot: hex => { game.windows.rawSlot = hex },
  raw (name, hex) {
    const [id] = Object.entries(data.protocol.play.toClient.types.packet[1][0].type[1].mappings).find(([, known]) => known === name)
    game.client.writeRaw(Buffer.concat([Buffer.from([Number(id)]), Buffer.from(hex, 'hex')]))
  },
  packet: (name, params) => game.client.write(name, params)
}

const server = new Server(settings.version)
server.on('connection', client => {
  client.on('error', error => /ECONNRESET|EPIPE/.test(error.code) || console.error(error))
  receive(client, data, settings, () => {
    game = new Game(client, data, settings)
    game.begin()
  })
})
server.on('listening', () => reply(server.socketServer.address().port))
server.listen(0, '127.0.0.1')
readline.createInterface(process.stdin).on('close', () => process.exit(0)).on('line', line => {
  const [name, ...args] = JSON.parse(line)
  reply(requests[name](...args))
})
