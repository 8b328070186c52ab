// What all mobs share: being made, walking straight at a point, wandering, and dying.
const { Vec3 } = require('vec3')
const { yawOf } = require('../lib/geometry')
const { roll, stackOf } = require('../lib/stacks')
const { plain } = require('../lib/text')

const DYING_TICKS = 20
const AWAKE_WITHIN = 48 // of a player; farther mobs stand still
const STROLL = 0.06 // blocks a tick
const TAMED = 4

module.exports.server = function (serv) {
  const { world } = serv

  // `traits` are name, baby, owner, still, health, color and sheared.
  serv.spawnMob = (kind, position, traits = {}) => {
    const { name, baby, owner, still, health = serv.rules.mobs[kind].health } = traits
    const mob = serv.add(serv.newBody(kind, position, { isMob: true, health, fire: 0, customName: name, baby, still }))
    const keys = serv.registry.entitiesByName[kind].metadataKeys
    serv.setMetadata(mob, 'health', 'float', health)
    if (name) serv.setMetadata(mob, 'custom_name', 'optional_component', plain(name))
    if (baby && keys.includes('baby')) serv.setMetadata(mob, 'baby', 'boolean', true)
    if (owner && keys.includes('owneruuid')) {
      serv.setMetadata(mob, 'flags', 'byte', TAMED)
      serv.setMetadata(mob, 'owneruuid', 'optional_uuid', owner)
    }
    serv.emit('mobSpawned', mob, traits)
    serv.track(mob)
    return mob
  }

  serv.wander = (mob, speed, ticks) => {
    const turn = Math.random() * 2 * Math.PI
    mob.course = { x: Math.sin(turn) * speed, z: Math.cos(turn) * speed, until: mob.age + ticks, careful: true }
  }
  serv.approach = (mob, point, speed) => {
    const { x, z } = new Vec3(point.x - mob.position.x, 0, point.z - mob.position.z).unit().scaled(speed)
    mob.course = { x, z, until: mob.age + 2 }
  }

  function isSafeAhead(mob) {
    const ahead = mob.position.plus(new Vec3(mob.course.x, 0, mob.course.z).unit()).floored()
    const column = [0, -1, -2].map(dy => world.get(ahead.offset(0, dy, 0)))
    return column.some(block => block.shapes.length) && !column.some(serv.fluidOf)
  }

  function walk(mob) {
    const { velocity } = mob
    if (mob.course && (mob.age >= mob.course.until || (mob.course.careful && !isSafeAhead(mob)))) mob.course = null
    if (!mob.course && serv.isResting(mob)) return
    const swimming = serv.isUnder(mob.position.offset(0, 0.4, 0), 'water')
    const drag = swimming ? 0.8 : mob.onGround ? 0.546 : 0.91
    if (mob.course) {
      const push = (1 - drag) * (swimming ? 0.5 : 1)
      velocity.translate(mob.course.x * push, 0, mob.course.z * push)
      mob.yaw = yawOf(mob.course)
      if (mob.bumped && mob.kind === 'spider') velocity.y = 0.2
      else if (mob.bumped && (mob.onGround || swimming)) velocity.y = 0.42
    }
    serv.slide(mob)
    velocity.set(velocity.x * drag, swimming ? velocity.y * 0.8 + 0.02 : (velocity.y - 0.08) * 0.98, velocity.z * drag)
  }

  serv.on('entityTick', mob => {
    if (!mob.isMob) return
    if (mob.health <= 0) return mob.age >= mob.diedAt + DYING_TICKS && serv.remove(mob)
    if (mob.still || !serv.players.some(player => player.position.distanceTo(mob.position) < AWAKE_WITHIN)) return
    serv.emit('mobThinks', mob)
    if (!mob.course && Math.random() < 1 / 200) serv.wander(mob, STROLL, 60)
    walk(mob)
  })

  serv.on('mobDied', mob => {
    mob.diedAt = mob.age
    if (mob.baby && !serv.isMonster(mob)) return
    const drops = roll(serv.rules.mobs[mob.kind].drops).filter(stack => !stack.name.endsWith('_wool'))
    if (mob.wool) drops.push(stackOf(mob.wool))
    drops.forEach(stack => serv.dropItem(mob.position, stack))
  })
}
