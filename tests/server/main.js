// Starts flying-squid with our survival plugins. The launcher runs this file: see launcher.py.
const { once } = require('node:events')
const squid = require('flying-squid')
const registered = require('flying-squid/src/lib/plugins')
const link = require('./lib/link')

// Of flying-squid's own plugins only these are kept. The rest play a creative game, or can call Mojang.
const KEPT = ['login', 'communication']
// The order is that of a tick, and of the packets that a joining player gets.
const OURS = [
  'ticks',
  'clock',
  'players',
  'dimensions',
  'movement',
  'world',
  'neighbours',
  'fluids',
  'view',
  'physics',
  'entities',
  'items',
  'windows',
  'inventory',
  'creative',
  'using',
  'crafting',
  'chests',
  'furnaces',
  'stonecutter',
  'brewing',
  'reworking',
  'enchanting',
  'digging',
  'placing',
  'switches',
  'buckets',
  'portals',
  'boats',
  'farming',
  'beds',
  'damage',
  'hazards',
  'hunger',
  'mobs',
  'animals',
  'villagers',
  'monsters',
  'combat',
  'wildlife',
  'chat',
  'commands',
  'record',
  'saving'
]

function errorHandler(client, error) {
  if (!['ECONNRESET', 'EPIPE'].includes(error.code)) console.error(`Dropping ${client.username}: ${error.stack}`)
  client.socket.destroy()
}

link.answer('start', async settings => {
  // minecraft-data gives this version's potions a field that vanilla has only from 1.21.2.
  const { protocol } = require('minecraft-data')(settings.version)
  const potion = protocol.types.SlotComponent[1].find(part => part.name === 'data').type[1].fields.potion_contents
  potion[1] = potion[1].filter(part => part.name !== 'customName')

  registered.initPlugins = () => {
    registered.builtinPlugins = [
      ...KEPT.map(name => ({ server: require(`flying-squid/src/lib/plugins/${name}`).server })),
      ...OURS.map(name => require(`./plugins/${name}`))
    ]
  }
  const serv = squid.createMCServer({
    ...settings,
    host: '127.0.0.1',
    'online-mode': false,
    motd: 'minebrain test server',
    errorHandler
  })
  serv.setMaxListeners(OURS.length)
  serv.info = console.error
  await once(serv, 'ready').catch(error => {
    throw new link.Refusal(error.message)
  })

  const stop = () => {
    serv.players.slice().forEach(player => player.kick('multiplayer.disconnect.server_shutdown'))
    serv.save()
    setTimeout(() => process.exit(0), 100) // for the kicks to go out
  }
  link.onClose(stop)
  process.on('SIGINT', stop).on('SIGTERM', stop)
  await serv.world.load(serv.spawnPoint)
  return serv.listeningPort
})
