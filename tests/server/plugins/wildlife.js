// The bow, the fishing rod and hives: what exercises their packets. A bite comes at once, and is always a fish.
const { Vec3 } = require('vec3')
const { boxOf, eyes, gaze, grown, overlap } = require('../lib/geometry')
const { stackOf } = require('../lib/stacks')

const RELEASE = 5
const BITE_TICKS = 20
const NIBBLE_TICKS = 20

module.exports.server = function (serv) {
  const { world } = serv
  const { archery } = serv.rules.knowledge

  function fly(arrow) {
    for (let part = 0; part < 12; part++) {
      arrow.position = arrow.position.plus(arrow.velocity.scaled(1 / 12))
      const [mob] = serv.allOf(mob => mob.isMob && mob.health > 0 && overlap(boxOf(mob), grown(boxOf(arrow), 0.05, 0, 0.05)))
      if (mob) serv.hurt(mob, Math.ceil(archery.damage[0] * arrow.power), 'arrow', serv.entities.get(arrow.shooter))
      if (mob || arrow.age > 100 || world.get(arrow.position.floored()).cube) return serv.remove(arrow)
    }
    arrow.velocity = arrow.velocity.scaled(0.99).offset(0, -0.05, 0)
  }

  function float(bobber) {
    if (!serv.isUnder(bobber.position, 'water')) {
      bobber.velocity.y -= 0.03
      serv.slide(bobber)
      bobber.velocity = bobber.velocity.scaled(0.92)
    } else if ((bobber.afloat = (bobber.afloat ?? 0) + 1) % (BITE_TICKS + NIBBLE_TICKS) === BITE_TICKS) {
      const spread = { offsetX: 0.25, offsetY: 0, offsetZ: 0.25, velocityOffset: 0.2 }
      const splash = { ...bobber.position, ...spread, amount: 6, particle: { type: 'fishing' } }
      serv.toWatchers(bobber, 'world_particles', { ...splash, longDistance: false, alwaysShow: false })
    }
  }

  serv.on('entityTick', body => {
    if (body.shooter) fly(body)
    else if (body.kind === 'fishing_bobber') float(body)
  })
}

module.exports.player = function (player, serv) {
  const { archery, fishing, hives } = serv.rules.knowledge
  let drawnAt = null
  let bobber = null

  function reelIn(hand) {
    if ((bobber.afloat ?? 0) % (BITE_TICKS + NIBBLE_TICKS) >= BITE_TICKS) {
      const way = player.position.minus(bobber.position)
      const velocity = new Vec3(way.x * 0.1, way.y * 0.1 + Math.sqrt(way.norm()) * 0.08, way.z * 0.1)
      const from = bobber.position.floored().offset(0.5, 1, 0.5)
      serv.dropItem(from, stackOf(fishing.fish[0]), { velocity, delay: 0 })
      player.wear(player.handSlot(hand))
    }
    serv.remove(bobber)
    bobber = null
  }

  player.on('useItem', ({ name }, hand) => {
    if (name === archery.bow) drawnAt ??= player.age
    if (name !== fishing.rod) return
    if (bobber && serv.entities.has(bobber.id)) return reelIn(hand)
    bobber = serv.add(serv.newBody('fishing_bobber', eyes(player), { velocity: gaze(player).scaled(1.1), state: player.id }))
    serv.track(bobber)
  })
  player.onPacket('held_item_slot', () => {
    drawnAt = null
  })
  player.onPacket('block_dig', ({ status }) => {
    if (status !== RELEASE || drawnAt === null) return
    const drawn = (player.age - drawnAt) / archery.draw
    const power = Math.min((drawn * drawn + 2 * drawn) / 3, 1)
    drawnAt = null
    const slot = player.slots.findIndex(stack => stack?.name === archery.arrow)
    if (slot < 0 || power < 0.1) return
    player.slots[slot] = stackOf(archery.arrow, player.slots[slot].count - 1)
    player.wear(player.handSlot())
    const velocity = gaze(player).scaled(archery.speed * power)
    serv.add(serv.newBody('arrow', eyes(player).offset(0, -0.1, 0), { velocity, power, shooter: player.id }))
  })

  player.onUseBlock(/^(bee_nest|beehive)$/, (at, block) => {
    const harvest = Object.entries(hives.harvests).find(([, { item }]) => item === player.held()?.name)
    if (!harvest || Number(block.props.honey_level) !== hives.full) return
    const [gives, { count }] = harvest
    serv.world.change(at, { honey_level: 0 })
    if (count === 1) return player.spend(0, gives)
    serv.dropFromBlock(at, [stackOf(gives, count)])
    player.wear(player.handSlot())
  })
}
