// Water and lava flow once something next to them changes. Level 0 is a source, and 8 is falling.
const { FACES, SIDES, step } = require('../lib/geometry')

const SEEKS = { water: 4, lava: 2 } // how far each looks for a drop
const FALLING = 8

module.exports.server = function (serv) {
  const { world, states } = serv
  const fluids = serv.rules.knowledge.flow
  const scheduled = new Set()
  const depthOf = block => Number(block.props.level) % FALLING
  const beside = at => SIDES.map(side => step(at, side))
  const isSource = (block, name) => block.name === name && block.props.level === '0'

  function givesWay(at) {
    const { name, shapes, facts } = world.get(at)
    return (
      world.holds(at) &&
      !fluids[name] &&
      !shapes.length &&
      (facts.replaceable || facts.hardness === 0) &&
      !serv.fluidOf(world.get(at))
    )
  }
  const isOpenTo = (at, name) => givesWay(at) || world.get(at).name === name

  // The level that the neighbours keep a flowing cell at, or null.
  function fedLevel(at, name) {
    const feeders = beside(at)
      .map(world.get)
      .filter(block => block.name === name)
    const below = world.get(step(at, 'down'))
    if (
      name === 'water' &&
      feeders.filter(block => isSource(block, name)).length > 1 &&
      (below.cube || isSource(below, name))
    )
      return 0
    if (world.get(step(at, 'up')).name === name) return FALLING
    const level = Math.min(...feeders.map(depthOf)) + fluids[name].loss
    return level < FALLING ? level : null
  }

  function stepsToDrop(at, name, left) {
    if (isOpenTo(step(at, 'down'), name)) return 0
    return left
      ? 1 +
          Math.min(
            ...beside(at)
              .filter(next => isOpenTo(next, name))
              .map(next => stepsToDrop(next, name, left - 1))
          )
      : Infinity
  }

  function flood(at, name, level) {
    if (!givesWay(at)) return
    if (name === 'water') serv.breakBlock(at)
    world.set(at, states.named(name, { level }))
  }

  function flow(at) {
    scheduled.delete(String(at))
    const { name, props } = world.get(at)
    if (!fluids[name]) return
    const level = props.level === '0' ? 0 : fedLevel(at, name)
    world.set(at, level === null ? states.AIR : states.named(name, { level }))
    if (level === null) return
    const below = step(at, 'down')
    if (name === 'lava' && world.get(below).name === 'water') return world.set(below, states.named('stone'))
    if (givesWay(below)) return flood(below, name, FALLING)
    const next = (level % FALLING) + fluids[name].loss
    if (next >= FALLING || (level && world.get(below).name === name) || !beside(at).some(givesWay)) return
    const ways = beside(at).filter(way => isOpenTo(way, name) && !isSource(world.get(way), name))
    const steps = ways.map(way => stepsToDrop(way, name, SEEKS[name]))
    ways.filter((_, index) => steps[index] === Math.min(...steps)).forEach(way => flood(way, name, next))
  }

  function stir(at) {
    const block = world.get(at)
    if (block.name === 'lava' && FACES.slice(1).some(face => world.get(step(at, face)).name === 'water')) {
      world.set(at, states.named(isSource(block, 'lava') ? 'obsidian' : 'cobblestone'))
    } else if (fluids[block.name] && !scheduled.has(String(at))) {
      scheduled.add(String(at))
      serv.later(fluids[block.name].ticks, () => flow(at))
    }
  }

  serv.on('blockChanged', at => [at, ...FACES.map(face => step(at, face))].forEach(stir))
}
