// Breaking blocks: reach, protection, dig time, the right tool, wear and drops.
const { eyes, vec } = require('../lib/geometry')
const { roll, stackOf } = require('../lib/stacks')
const { otherHalf } = require('../lib/support')

const [START, CANCEL, FINISH] = [0, 1, 2]
const ENOUGH = 0.7 // of the dig time, as vanilla allows for lag
// Vanilla completes any early finish once the time is up.
// Here that holds only for one this close, and the rest are refused.
const JITTER_TICKS = 4

module.exports.server = function (serv) {
  const { world, states } = serv

  function dropsOf(block, tool) {
    const { facts } = block
    if (facts.harvest_tools.length && !facts.harvest_tools.includes(tool)) return []
    if (serv.isUnripe(block)) return [stackOf(serv.seedOf(block))]
    const drops = tool === 'shears' && facts.shear_drops.length ? facts.shear_drops : facts.drops
    return block.props.type === 'double' ? [...roll(drops), ...roll(drops)] : roll(drops)
  }

  serv.breakBlock = (at, { tool, drops = true } = {}) => {
    const block = world.get(at)
    const half = otherHalf(at, block)
    const cells = half && world.get(half).name === block.name ? [at, half] : [at]
    const below = world.get(at.offset(0, -1, 0))
    const melts = /^(frosted_)?ice$/.test(block.name) && (below.facts.solid || serv.fluidOf(below))
    const isWet = cell => melts || world.get(cell).props.waterlogged === 'true'
    world.setAll(cells.map(cell => [cell, isWet(cell) ? states.named('water') : states.AIR]))
    if (drops) serv.dropFromBlock(at, dropsOf(block, tool))
  }
}

module.exports.player = function (player, serv) {
  const { world } = serv
  let begun = null

  // Judged by the tool and the footing of this moment, as in vanilla.
  function ticksFor(block) {
    const table = serv.rules.dig_ticks[block.name]
    const handicaps = Number(!player.onGround) + Number(serv.isUnder(eyes(player), 'water'))
    return table ? (table[player.held()?.name] ?? table.hand)[handicaps] : Infinity
  }

  function dig(at) {
    const block = world.get(at)
    const name = player.held()?.name
    const tool = serv.rules.items[name]?.tool
    serv.breakBlock(at, { tool: name })
    if (tool && (block.facts.hardness > 0 || tool.kind === 'shears'))
      player.wear(player.handSlot(), tool.kind === 'sword' ? 2 : 1)
    player.exhaustion += 0.005
  }

  function smash(at, status) {
    if (status === START && !player.held()?.name.endsWith('_sword')) serv.breakBlock(at, { drops: false })
    else player.sendBlock(at)
  }

  function finish(at) {
    const block = world.get(at)
    const needed = ticksFor(block)
    const spent = begun?.at.equals(at) ? serv.ticksSince(begun.time) + 1 : -Infinity
    begun = null
    if (spent >= needed * ENOUGH) dig(at)
    else if (spent + JITTER_TICKS < needed * ENOUGH) player.sendBlock(at)
    else serv.later(Math.ceil(needed - spent), () => player.online && world.get(at) === block && dig(at))
  }

  player.onPacket('block_dig', ({ status, location }) => {
    const at = vec(location)
    if (status > FINISH || !player.reaches(at)) return
    const block = world.get(at)
    if (status === CANCEL) begun = null
    else if (world.isProtected(at) || /^(air|water|lava)$/.test(block.name)) player.sendBlock(at)
    else if (player.creative) smash(at, status)
    else if (status !== START) finish(at)
    else if (ticksFor(block) === 0) dig(at)
    else begun = { at, time: serv.tickDue }
  })
}
