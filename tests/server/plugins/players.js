// Joining, leaving and being kicked.
const { EventEmitter } = require('node:events')
const { Vec3 } = require('vec3')
const { vec } = require('../lib/geometry')
const { plain, translated } = require('../lib/text')

const KEPT = [
  'position',
  'yaw',
  'pitch',
  'slots',
  'selected',
  'health',
  'food',
  'saturation',
  'exhaustion',
  'air',
  'fire',
  'home'
]

module.exports.server = function (serv, settings) {
  serv.players = []
  serv.spawnPoint = new Vec3(...settings.spawn).offset(0.5, 0, 0.5)
  serv.saved.players ??= {}
  serv.playerNamed = name => serv.players.find(player => player.username.toLowerCase() === name.toLowerCase())
  serv.on('saving', () => serv.players.forEach(player => player.remember()))
  // flying-squid's login calls this, gives the result to each plugin's `player`, and then calls its `login`.
  serv.initEntity = () => Object.assign(new EventEmitter().setMaxListeners(30), serv.newBody('player', serv.spawnPoint))
}

module.exports.player = function (player, serv, settings) {
  const client = player._client
  const { username, uuid } = client
  Object.assign(player, { username, uuid, op: settings.ops.includes(username), online: false })

  player.send = (name, packet) => client.write(name, packet)
  player.tell = content => player.send('system_chat', { content, isActionBar: false })
  player.onPacket = (name, handler) => client.on(name, packet => player.online && handler(packet))
  player.remember = () => {
    serv.saved.players[username] = Object.fromEntries(KEPT.map(key => [key, player[key]]))
  }
  player.worldState = { ...serv.registry.loginPacket.worldState, gamemode: 'survival', isFlat: settings.flat }

  player.kick = reason => {
    client.end(reason, /^\w+(\.\w+)+$/.test(reason) ? translated(reason) : plain(reason))
    leave()
  }

  function leave() {
    if (!player.online) return
    player.online = false
    player.emit('leaving')
    player.remember()
    serv.players.splice(serv.players.indexOf(player), 1)
    serv.remove(player)
    serv._writeAll('player_remove', { players: [uuid] })
    serv.players.forEach(other => other.tell(translated('multiplayer.player.left', username)))
  }
  client.on('end', leave)

  const listing = players => ({
    action: { add_player: true, update_game_mode: true, update_listed: true, update_latency: true },
    data: players.map(one => ({
      uuid: one.uuid,
      player: { name: one.username, properties: [] },
      gamemode: 0,
      listed: 1,
      latency: 0
    }))
  })

  player.login = () => {
    if (client.protocolVersion !== serv.registry.version.version)
      return player.kick(`Incompatible client! Please use ${settings.version}`)
    serv.playerNamed(username)?.kick('multiplayer.disconnect.duplicate_login')
    const { slots = [], ...rest } = serv.saved.players[username] ?? {}
    Object.assign(player, rest)
    Object.assign(player.slots, slots)
    player.position = vec(player.position)
    player.findDimension()
    player.online = true

    player.send('login', {
      ...serv.registry.loginPacket,
      entityId: player.id,
      viewDistance: settings.viewDistance,
      simulationDistance: settings.viewDistance,
      worldState: player.worldState,
      enforcesSecureChat: false
    })
    player.send('difficulty', { difficulty: serv.level.difficulty, difficultyLocked: false })
    player.send('spawn_position', { location: serv.spawnPoint.floored(), angle: 0 })
    for (const other of serv.players) {
      other.send('player_info', listing([player]))
      other.tell(translated('multiplayer.player.joined', username))
    }
    serv.players.push(player)
    player.send('player_info', listing(serv.players))
    serv.add(player)
    serv.sendTime()
    player.emit('spawned')
  }
}
