// Tilling, crops, compost and bone meal. Growth has vanilla's odds, and needs open sky, since light is not modelled.
const { cellsBetween, step, vec } = require('../lib/geometry')
const { stackOf } = require('../lib/stacks')

const SECTION_CELLS = 4096
const RIPENING_TICKS = 20

module.exports.server = function (serv) {
  const { world, states } = serv
  const { compost, crops } = serv.rules.knowledge
  const fields = (serv.saved.fields ??= {}) // every farmland block
  const around = (at, radius, up = 0) => [
    ...cellsBetween(at.offset(-radius, 0, -radius), at.offset(radius, up, radius))
  ]
  const isPicked = () => Math.random() < serv.level.gamerules.randomTickSpeed / SECTION_CELLS

  serv.seedOf = block => crops[block.name].seed
  serv.isUnripe = block => Number(block.props.age) < crops[block.name]?.ripe
  serv.grow = (at, stages) => {
    const { name, props } = world.get(at)
    world.change(at, { age: Math.min(crops[name].ripe, Number(props.age) + stages) })
  }

  function water(at) {
    const moisture = Number(world.get(at).props.moisture)
    if (around(at, 4, 1).some(cell => serv.fluidOf(world.get(cell)) === 'water')) world.change(at, { moisture: 7 })
    else if (moisture) world.change(at, { moisture: moisture - 1 })
    else if (!crops[world.get(step(at, 'up')).name]) world.set(at, states.named('dirt'))
  }

  function ripen(soil) {
    const at = step(soil, 'up')
    const crop = world.get(at)
    if (!serv.isUnripe(crop) || !serv.seesSky(at)) return
    const worth = cell =>
      world.get(cell).name !== 'farmland'
        ? 0
        : (world.get(cell).props.moisture === '0' ? 1 : 3) / (cell.equals(soil) ? 1 : 4)
    const like = around(at, 1).filter(cell => !cell.equals(at) && world.get(cell).name === crop.name)
    const crowded = like.some(cell => cell.x !== at.x) && like.some(cell => cell.z !== at.z)
    const speed = around(soil, 1).reduce((sum, cell) => sum + worth(cell), 1) / (crowded ? 2 : 1)
    if (Math.random() * (Math.floor(25 / speed) + 1) < 1) serv.grow(at, 1)
  }

  serv.on('blockChanged', at => {
    if (world.get(at).name === 'farmland') fields[at] = at
    else delete fields[at]
  })

  serv.on('tick', () => {
    for (const at of Object.values(fields).filter(world.isLoaded).map(vec)) {
      if (isPicked()) water(at)
      if (isPicked()) ripen(at)
    }
  })

  serv.ripening = [] // full composters
  serv.on('tick', () => {
    for (const bin of serv.ripening)
      if (!--bin.ticks && world.get(bin.at).name === compost.block) world.change(bin.at, { level: compost.layers + 1 })
    serv.ripening = serv.ripening.filter(bin => bin.ticks)
  })

  serv.on('landed', (body, fallen) => {
    const at = body.position.offset(0, -0.2, 0).floored()
    if (body.kind !== 'player' || world.get(at).name !== 'farmland' || Math.random() >= fallen - 0.5) return
    world.set(at, states.named('dirt'))
    body.teleport(vec({ ...body.position, y: at.y + 1 }))
  })
}

module.exports.player = function (player, serv) {
  const { world, states } = serv
  const { compost, crops, tilled } = serv.rules.knowledge

  player.onUseBlock(/^composter$/, (at, block) => {
    const level = Number(block.props.level)
    if (level > compost.layers) {
      world.change(at, { level: 0 })
      return serv.dropItem(at.offset(0.5, 1.01, 0.5), stackOf('bone_meal'))
    }
    const chance = compost.chances[player.held()?.name]
    if (level === compost.layers || !chance) return
    player.spend(0)
    if (level && Math.random() >= chance) return
    world.change(at, { level: level + 1 })
    if (level + 1 === compost.layers) serv.ripening.push({ at, ticks: RIPENING_TICKS })
  })

  player.onUseItemOn(/_hoe$/, (at, block, hand, face) => {
    if (!tilled[block.name] || face === 'down' || world.get(step(at, 'up')) !== states.AIR) return
    world.set(at, states.named(tilled[block.name]))
    player.wear(player.handSlot(hand))
  })

  player.onUseItemOn(/^bone_meal$/, (at, block, hand) => {
    if (!serv.isUnripe(block)) return
    const stages = 2 + Math.floor(Math.random() * 4)
    serv.grow(at, crops[block.name].slow ? Math.floor(stages / 3) : stages)
    player.spend(hand)
  })
}
