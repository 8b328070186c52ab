// Chests, double chests and barrels.
const { Vec3 } = require('vec3')
const { clockwise, opposite, step } = require('../lib/geometry')
const { Slot } = require('../lib/menu')
const { stackOf } = require('../lib/stacks')

const partnerOf = (at, { props }) =>
  ({ left: step(at, clockwise(props.facing)), right: step(at, opposite(clockwise(props.facing))) })[props.type]

module.exports.server = function (serv) {
  const { world } = serv
  const chests = (serv.saved.chests ??= {})
  serv.chestAt = at => (chests[at] ??= Array(serv.rules.knowledge.container_slots).fill(null))

  const stocked = (serv.saved.stocked ??= {})
  serv.on('columnLoaded', (key, { containers }) => {
    if (!containers.length || stocked[key]) return
    stocked[key] = true
    for (const [at, stacks] of containers.map(([cell, stacks]) => [new Vec3(cell[0], cell[1], cell[2]), stacks])) {
      if (!/^(chest|barrel)$/.test(world.get(at).name)) continue
      for (const [slot, ...stack] of stacks) serv.chestAt(at)[slot] = stackOf(...stack)
    }
  })

  serv.on('blockChanged', (at, old) => {
    const block = world.get(at)
    if (block.name === old.name) return
    serv.dropFromBlock(at, chests[at] ?? [])
    chests[at]?.fill(null)
    delete chests[at]
    const left = old.name === 'chest' && partnerOf(at, old)
    if (left) world.change(left, { type: 'single' })
    const joined = block.name === 'chest' && partnerOf(at, block)
    if (joined) world.change(joined, { type: block.props.type === 'left' ? 'right' : 'left' })
  })
}

module.exports.player = function (player, serv) {
  const { containers, lidded } = serv.rules.knowledge
  player.onUseBlock(new RegExp(`^(${containers.join('|')})$`), (at, block) => {
    const isChest = lidded.includes(block.name)
    const halves = [at, isChest && partnerOf(at, block)].filter(Boolean)
    const isShut = half =>
      serv.world.get(step(half, 'up')).opaque ||
      serv.allOf(({ kind, position }) => kind === 'cat' && position.offset(0, 0.5, 0).floored().equals(step(half, 'up')))
        .length
    if (isChest && halves.some(isShut)) return
    if (block.props.type === 'left') halves.reverse()
    const own = halves
      .map(serv.chestAt)
      .flatMap(store => store.map((_, index) => new Slot(store, index, { backwards: true })))
    const [type, title] = halves.length > 1 ? ['generic_9x6', 'chestDouble'] : ['generic_9x3', block.name]
    player.openWindow(at, type, `container.${title}`, { own, prefers: () => own })
  })
}
