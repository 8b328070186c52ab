// What a block needs around it, to be placed and to stay.
const { step, opposite } = require('./geometry')

const STEM = /^(melon|pumpkin)_stem$/
const BUSH = /^(tall_grass|sunflower|lilac|rose_bush|peony|sweet_berry_bush)$/

// Whether a face of the block is flat and whole.
function sturdy(block, face) {
  if (block.cube) return !block.name.endsWith('_leaves')
  const side = block.props.half ?? block.props.type
  if (!/_(slab|stairs)$/.test(block.name)) return false
  return face === (side === 'top' ? 'up' : 'down') || face === block.props.facing
}

// Where the other half of a door, a bed or a tall plant is.
function otherHalf(at, { props }) {
  if (props.part) return step(at, props.part === 'foot' ? props.facing : opposite(props.facing))
  if (props.half === 'lower' || props.half === 'upper') return step(at, props.half === 'lower' ? 'up' : 'down')
  return null
}

function supported({ world, rules }, at, { name, props }) {
  const { crops, dirts, plants } = rules.knowledge
  const below = world.get(step(at, 'down'))
  const onSoil = below.name === 'farmland' || dirts.includes(below.name)
  const heldFrom = face => sturdy(world.get(step(at, opposite(face))), face)
  if (props.half === 'upper') return true
  if (props.face) return heldFrom({ floor: 'up', ceiling: 'down', wall: props.facing }[props.face])
  if (name === 'ladder' || name.endsWith('wall_torch')) return heldFrom(props.facing)
  if (name.endsWith('torch')) return heldFrom('up') || /_(fence|wall)$/.test(below.name)
  if (/(_door|_pressure_plate|rail|^redstone_wire|^fire)$/.test(name)) return heldFrom('up')
  if (name.endsWith('_carpet')) return below.name !== 'air'
  if (name === 'snow') return below.cube
  if (name === 'cactus' || name === 'sugar_cane')
    return below.name === name || below.name.endsWith('sand') || onSoil
  if (crops[name] || STEM.test(name)) return below.name === 'farmland'
  if (plants.includes(name) || BUSH.test(name)) return onSoil
  return true
}

module.exports = { sturdy, otherHalf, supported }
