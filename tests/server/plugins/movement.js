// Where players say that they are, and whether the server believes them.
const { boxOf, grown, vec } = require('../lib/geometry')

const FARTHEST_STEP = 10
const SLACK = 1e-5

module.exports.player = function (player, serv) {
  let teleportId = 0
  let confirmed = true
  Object.assign(player, { sneaking: false, sprinting: false, eyeHeight: 1.62 })

  function putBack() {
    confirmed = false
    player.send('position', {
      ...player.position,
      yaw: player.yaw,
      pitch: player.pitch,
      flags: {},
      teleportId: ++teleportId
    })
  }

  player.teleport = position => {
    Object.assign(player, { position, fallen: 0 })
    putBack()
  }
  player.on('spawned', putBack)
  player.onPacket('teleport_confirm', packet => {
    confirmed ||= packet.teleportId === teleportId
  })

  function entersBlock(to) {
    const [before, after] = [player.position, to].map(position =>
      serv.obstacles(grown(boxOf(player, position), -SLACK)).map(String)
    )
    return after.some(box => !before.includes(box))
  }

  function move(packet) {
    if (!confirmed || player.health <= 0) return
    const { x, y, z, yaw, pitch, onGround } = { ...player.position, yaw: player.yaw, pitch: player.pitch, ...packet }
    if (![x, y, z, yaw, pitch].every(Number.isFinite))
      return player.kick('multiplayer.disconnect.invalid_player_movement')
    Object.assign(player, { yaw, pitch })
    if (player.bed || player.boat) return
    const to = vec({ x, y, z })
    const delta = to.minus(player.position)
    if (delta.norm() > FARTHEST_STEP || (serv.world.isLoaded(to) && entersBlock(to))) return putBack()
    const jumped = player.onGround && !onGround && delta.y > 0
    Object.assign(player, { position: to, onGround })
    player.emit('moved', delta, jumped)
    serv.emit('moved', player, delta)
  }
  for (const name of ['position', 'position_look', 'look', 'flying']) player.onPacket(name, move)

  player.onPacket('entity_action', ({ actionId }) => {
    const [, verb, what] = /^(start|stop)_(sneaking|sprinting)$/.exec(actionId) ?? []
    if (what) player[what] = verb === 'start'
    Object.assign(player, player.sneaking ? { height: 1.5, eyeHeight: 1.27 } : { height: 1.8, eyeHeight: 1.62 })
  })
}
