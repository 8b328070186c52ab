// Boats: put on the water where the player looks, moved by their rider's client, left by sneaking, and broken by blows.
const { boxOf, eyes, gaze, grown, overlap, vec } = require('../lib/geometry')

const REACH = 4.5
const SURFACE = 8 / 9
const FARTHEST_STEP = 10
const STRENGTH = 40

module.exports.server = function (serv) {
  serv.strikeBoat = (boat, damage) => {
    boat.damage += 10 * damage
    if (boat.damage <= STRENGTH) return
    serv.remove(boat)
    serv.dropItem(boat.position, boat.item)
  }
  serv.on('entityTick', boat => {
    if (boat.isBoat && boat.damage > 0) boat.damage--
  })
}

module.exports.player = function (player, serv) {
  const seat = (boat, passengers) => serv.toWatchers(boat, 'set_passengers', { entityId: boat.id, passengers })

  player.on('useItem', (item, hand) => {
    if (!/_(boat|raft)$/.test(item.name)) return
    const [from, way] = [eyes(player), gaze(player)]
    const hit = serv.trace(from, from.plus(way.scaled(REACH)), block => block.name === 'water')
    if (!hit || serv.world.get(hit.at).name !== 'water' || way.y >= 0) return
    const position = from.plus(way.scaled((hit.at.y + SURFACE - from.y) / way.y))
    const boat = serv.newBody('boat', position, { isBoat: true, item: { ...item }, damage: 0, yaw: player.yaw })
    if (serv.obstacles(boxOf(boat)).length || overlap(boxOf(boat), boxOf(player))) return
    serv.track(serv.add(boat))
    player.spend(hand)
  })

  player.on('useOnBoat', boat => {
    if (player.sneaking || boat.ridden) return
    Object.assign(player, { boat })
    boat.ridden = true
    seat(boat, [player.id])
  })

  player.onPacket('vehicle_move', packet => {
    const { boat } = player
    if (!boat) return
    const to = vec(packet)
    if (to.distanceTo(boat.position) > FARTHEST_STEP || serv.obstacles(grown(boxOf(boat, to), -0.0625)).length)
      return player.send('vehicle_move', { ...boat.position, yaw: boat.yaw, pitch: 0 })
    const delta = to.minus(boat.position)
    Object.assign(boat, { position: to, yaw: packet.yaw })
    player.position = to.offset(0, -0.4, 0)
    serv.emit('moved', player, delta)
  })

  player.onPacket('steer_vehicle', ({ jump }) => {
    if (player.boat) player.sneaking = Boolean(jump & 2)
  })

  // As in vanilla, one who gets out is not told where they now stand.
  player.on('tick', () => {
    const { boat } = player
    if (!boat || !(player.sneaking || player.health <= 0 || !serv.entities.has(boat.id))) return
    Object.assign(player, { boat: null, sneaking: false, fallen: 0 })
    player.position = boat.position.offset(0, boat.height, 0)
    boat.ridden = false
    seat(boat, [])
  })
}
