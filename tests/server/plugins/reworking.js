// Right clicks that make another block of one, by the rules' own table; bottles and maps.
const { eyes, gaze } = require('../lib/geometry')
const { stackOf } = require('../lib/stacks')

const REACH = 4.5

module.exports.player = function (player, serv) {
  const { world, states } = serv
  const { clicks, items } = serv.rules

  player.onUseItemOn(/_axe$|^(shears|honeycomb|potion)$/, (at, block, hand) => {
    const { name } = player.held(hand)
    const click = clicks[block.name]?.find(({ by }) => by === (items[name].tool?.kind ?? name))
    if (!click) return
    const made = states.named(click.makes)
    const kept = Object.entries(block.props).filter(([key]) => key in made.props)
    world.set(at, states.changed(made, Object.fromEntries(kept)))
    if (items[name].durability) player.wear(player.handSlot(hand))
    else player.spend(hand, click.leaves)
    if (click.spills) serv.dropItem(at.offset(0.5, 1.01, 0.5), stackOf(click.spills, click.count))
  })

  player.on('useItem', ({ name }, hand) => {
    if (name === 'map') player.spend(hand, 'filled_map')
    if (name !== 'glass_bottle') return
    const isWater = block => block.name === 'water' && block.props.level === '0'
    const hit = serv.trace(eyes(player), eyes(player).plus(gaze(player).scaled(REACH)), isWater)
    if (hit && isWater(world.get(hit.at))) player.spend(hand, serv.bottleOf('potion', 0))
  })
}
