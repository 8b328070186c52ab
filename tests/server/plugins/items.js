// Dropped items: they fall, float, burn, merge, are picked up, and vanish after five minutes.
const { Vec3 } = require('vec3')
const { FACES, STEP, boxOf, centre, eyes, gaze, grown, overlap, step } = require('../lib/geometry')
const { alike, resized, toWire } = require('../lib/stacks')

const LIFETIME = 6000
const BLOCK_DELAY = 10
const TOSS_DELAY = 40

const spread = width => (Math.random() - 0.5) * width

module.exports.server = function (serv) {
  const { world } = serv

  function setStack(item, stack) {
    if (!stack) return serv.remove(item)
    item.stack = stack
    serv.setMetadata(item, 'item', 'item_stack', toWire(serv.registry, stack))
  }

  serv.dropItem = (
    position,
    stack,
    { velocity = new Vec3(spread(0.2), 0.2, spread(0.2)), delay = BLOCK_DELAY } = {}
  ) => {
    const item = serv.add(serv.newBody('item', position, { velocity, delay }))
    setStack(item, stack)
    serv.track(item)
  }
  serv.dropFromBlock = (at, stacks) => {
    for (const stack of stacks.filter(Boolean))
      serv.dropItem(centre(at).offset(spread(0.5), spread(0.5) - 0.125, spread(0.5)), stack)
  }
  serv.toss = (player, stack) =>
    serv.dropItem(eyes(player).offset(0, -0.3, 0), stack, {
      velocity: gaze(player)
        .scaled(0.3)
        .offset(spread(0.02), 0.1 + spread(0.1), spread(0.02)),
      delay: TOSS_DELAY
    })

  function move(item) {
    const { velocity } = item
    const cell = item.position.offset(0, 0.125, 0).floored()
    if (world.get(cell).cube) {
      const way = FACES.slice(1).find(face => !world.get(step(cell, face)).cube) ?? 'up'
      item.position = item.position.plus(STEP[way].scaled(0.2))
      return
    }
    const afloat = serv.isUnder(item.position.offset(0, 0.1, 0), 'water')
    velocity.y += afloat ? (velocity.y < 0.06 ? 0.0005 : 0) : -0.04
    serv.slide(item)
    const drag = item.onGround ? 0.588 : afloat ? 0.97 : 0.98
    velocity.set(velocity.x * drag, velocity.y * 0.98, velocity.z * drag)
  }

  function merge(item) {
    const reach = grown(boxOf(item), 0.5, 0, 0.5)
    const room = serv.rules.items[item.stack.name].stack_size - item.stack.count
    const [other] = serv.allOf(
      one => one !== item && alike(one.stack, item.stack) && one.stack.count <= room && overlap(reach, boxOf(one))
    )
    if (!other) return
    item.delay = item.age + Math.max(item.delay - item.age, other.delay - other.age)
    setStack(item, resized(item.stack, item.stack.count + other.stack.count))
    serv.remove(other)
  }

  function offer(item, player) {
    if (player.health <= 0 || !overlap(grown(boxOf(player), 1, 0.5, 1), boxOf(item))) return
    const rest = player.receive(item.stack)
    const pickupItemCount = item.stack.count - (rest?.count ?? 0)
    if (!pickupItemCount) return
    serv.toWatchers(item, 'collect', { collectedEntityId: item.id, collectorEntityId: player.id, pickupItemCount })
    setStack(item, rest)
  }

  serv.on('entityTick', item => {
    if (item.kind !== 'item') return
    if (!serv.isResting(item)) move(item)
    if (item.age >= LIFETIME || item.position.y < -128 || /^(lava|fire)$/.test(world.get(item.position.floored()).name))
      return serv.remove(item)
    if (item.age % 40 === 0) merge(item)
    if (item.age < item.delay) return
    for (const player of serv.players) if (serv.entities.has(item.id)) offer(item, player)
  })
}
