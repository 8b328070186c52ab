// Buckets act on whatever the player looks at, not on a clicked block.
const { eyes, gaze } = require('../lib/geometry')

const REACH = 4.5

const isSource = block => /^(water|lava)$/.test(block.name) && block.props.level === '0'

module.exports.player = function (player, serv) {
  const { world, states } = serv

  function aim(stops) {
    const hit = serv.trace(eyes(player), eyes(player).plus(gaze(player).scaled(REACH)), stops)
    return hit && !world.isProtected(hit.at) ? hit : null
  }

  function scoop(hand) {
    const hit = aim(block => isSource(block) || block.name === 'powder_snow')
    const block = hit && world.get(hit.at)
    if (block?.name === 'powder_snow') {
      player.spend(hand, 'powder_snow_bucket')
      return world.set(hit.at, states.AIR)
    }
    if (!block || !(isSource(block) || block.props.waterlogged === 'true')) return
    player.spend(hand, `${serv.fluidOf(block)}_bucket`)
    world.set(hit.at, isSource(block) ? states.AIR : states.changed(block, { waterlogged: false }))
  }

  function pour(hand, fluid) {
    const hit = aim()
    if (!hit) return
    if (fluid === 'water' && player.dimension === 'the_nether') return player.spend(hand, 'bucket')
    if (fluid === 'water' && world.get(hit.at).props.waterlogged === 'false')
      world.change(hit.at, { waterlogged: true })
    else if (world.get(hit.before).shapes.length) return
    else world.set(hit.before, states.named(fluid))
    player.spend(hand, 'bucket')
  }

  player.on('useItem', ({ name }, hand) => {
    if (name === 'bucket') scoop(hand)
    else if (/^(water|lava)_bucket$/.test(name)) pour(hand, name.split('_')[0])
  })
}
