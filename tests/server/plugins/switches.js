// Doors, trapdoors and gates, and the levers, buttons and plates next to them. There are no wires.
const { facingOf, opposite, step } = require('../lib/geometry')
const { otherHalf } = require('../lib/support')

const PRESSED_TICKS = 20
const WOODEN_BUTTON_TICKS = 30
const FACES = ['up', 'down', 'north', 'south', 'west', 'east']

module.exports.player = function (player, serv) {
  const { world } = serv

  // A switch works what is beside it, and what is beside the block that it is fixed to.
  function power(at, powered) {
    const { name, props } = world.get(at)
    if (!/(^lever|_button|_pressure_plate)$/.test(name)) return
    world.change(at, 'power' in props ? { power: Number(powered) } : { powered })
    const mount = step(at, { ceiling: 'up', wall: props.facing && opposite(props.facing) }[props.face] ?? 'down')
    const sources = world.get(mount).opaque ? [at, mount] : [at]
    for (const door of sources.flatMap(source => FACES.map(face => step(source, face)))) {
      if (!/(door|_fence_gate)$/.test(world.get(door).name)) continue
      for (const half of [door, otherHalf(door, world.get(door))]) if (half) world.change(half, { open: powered, powered })
    }
  }

  function lift(plate) {
    if (player.position.floored().equals(plate)) serv.later(PRESSED_TICKS, () => lift(plate))
    else power(plate, false)
  }

  player.on('moved', () => {
    const at = player.position.floored()
    if (!world.isLoaded(at)) return
    const { name, props } = world.get(at)
    if (!name.endsWith('_pressure_plate') || props.powered === 'true' || Number(props.power)) return
    power(at, true)
    serv.later(PRESSED_TICKS, () => lift(at))
  })

  player.onUseBlock(/^(?!iron_).*(door|_fence_gate)$/, (at, block) => {
    const open = block.props.open === 'false'
    const looking = facingOf(player.yaw)
    const swingsAway = open && block.name.endsWith('_gate') && block.props.facing === opposite(looking)
    world.change(at, swingsAway ? { open, facing: looking } : { open })
    const half = otherHalf(at, block)
    if (half) world.change(half, { open })
  })

  player.onUseBlock(/^lever$/, (at, block) => power(at, block.props.powered === 'false'))

  player.onUseBlock(/_button$/, (at, block) => {
    if (block.props.powered === 'true') return
    power(at, true)
    serv.later(block.name.endsWith('stone_button') ? PRESSED_TICKS : WOODEN_BUTTON_TICKS, () => power(at, false))
  })
}
