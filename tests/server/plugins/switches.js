// Doors, trapdoors, gates, levers and buttons. There is no redstone for them to work.
const { facingOf, opposite } = require('../lib/geometry')
const { otherHalf } = require('../lib/support')

const PRESSED_TICKS = 20

module.exports.player = function (player, serv) {
  const { world } = serv

  player.onUseBlock(/^(?!iron_).*(door|_fence_gate)$/, (at, block) => {
    const open = block.props.open === 'false'
    const looking = facingOf(player.yaw)
    const swingsAway = open && block.name.endsWith('_gate') && block.props.facing === opposite(looking)
    world.change(at, swingsAway ? { open, facing: looking } : { open })
    const half = otherHalf(at, block)
    if (half) world.change(half, { open })
  })

  player.onUseBlock(/^lever$/, (at, block) => world.change(at, { powered: block.props.powered === 'false' }))

  player.onUseBlock(/_button$/, at => {
    world.change(at, { powered: true })
    serv.later(PRESSED_TICKS, () => world.change(at, { powered: false }))
  })
}
