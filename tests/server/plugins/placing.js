// Placing a block: the cell that it goes in, the way that it faces, and whether there is room.
const { SIDES, STEP, boxOf, clockwise, facingOf, grown, opposite, overlap, shifted, step } = require('../lib/geometry')
const { otherHalf, supported } = require('../lib/support')

const AXIS = { up: 'y', down: 'y', north: 'z', south: 'z', west: 'x', east: 'x' }

module.exports.player = function (player, serv) {
  const { world, states } = serv

  function chestType(at, facing) {
    const joins = side => {
      const { name, props } = world.get(step(at, side))
      return !player.sneaking && name === 'chest' && props.type === 'single' && props.facing === facing
    }
    return joins(clockwise(facing)) ? 'left' : joins(opposite(clockwise(facing))) ? 'right' : 'single'
  }

  // The states to try, the likeliest first.
  function candidates(name, at, { face, cursor }) {
    const looking = facingOf(player.yaw)
    const onSide = SIDES.includes(face)
    const half = face === 'down' || (onSide && cursor.y > 0.5) ? 'top' : 'bottom'
    const walls = [...(onSide ? [face] : []), opposite(looking), ...SIDES]
    const one = props => [states.named(name, props)]
    const { props } = states.named(name)

    if (name === 'ladder') return walls.flatMap(facing => one({ facing }))
    if (name.endsWith('torch')) {
      const hung = walls.map(facing => states.named(name.replace('torch', 'wall_torch'), { facing }))
      return hung.toSpliced(onSide ? 1 : 0, 0, states.named(name))
    }
    if (name === 'vine') return one({ [opposite(face)]: true })
    if (props.hanging && name.endsWith('lantern')) return one({ hanging: face === 'down' })
    if (name.endsWith('_concrete_powder') && world.get(at).name === 'water') return [states.named(name.slice(0, -7))]
    if (name.endsWith('_slab')) return one({ type: half })
    if (name.endsWith('_stairs')) return one({ facing: looking, half })
    if (name.endsWith('_trapdoor')) return one({ facing: onSide ? face : opposite(looking), half })
    if (name.endsWith('_door'))
      return one({
        facing: looking,
        hinge: cursor.offset(-0.5, 0, -0.5).dot(STEP[clockwise(looking)]) > 0 ? 'right' : 'left'
      })
    if (/_(bed|fence_gate)$/.test(name)) return one({ facing: looking })
    if (name === 'chest') return one({ facing: opposite(looking), type: chestType(at, opposite(looking)) })
    if (props.face)
      return one(
        onSide ? { face: 'wall', facing: face } : { face: face === 'up' ? 'floor' : 'ceiling', facing: looking }
      )
    return [states.named(name, { axis: AXIS[face], facing: opposite(looking), persistent: true }) ?? states.named(name)]
  }

  const isFree = at => world.holds(at) && world.get(at).facts.replaceable && !(world.get(at).props.layers > 1)
  const hitsBody = (at, state) =>
    serv
      .allOf(body => body.health > 0)
      .some(body => state.shapes.some(shape => overlap(shifted(shape, at), grown(boxOf(body), -1e-7))))

  function changesFor(name, click) {
    const isHalfSlab = block => block.name === name && name.endsWith('_slab') && block.props.type !== 'double'
    const clicked = world.get(click.at)
    const completes = isHalfSlab(clicked) && click.face === (clicked.props.type === 'top' ? 'down' : 'up')
    const at = completes || isFree(click.at) ? click.at : step(click.at, click.face)
    const old = world.get(at)
    if (isHalfSlab(old)) return [[at, states.named(name, { type: 'double' })]]
    const found = isFree(at) && candidates(name, at, click).find(state => supported(serv, at, state))
    if (!found) return null
    const state = states.changed(found, { waterlogged: old.name === 'water' && old.props.level === '0' })
    const half = otherHalf(at, state)
    if (!half) return [[at, state]]
    return isFree(half)
      ? [
          [at, state],
          [half, states.changed(state, { half: 'upper', part: 'head' })]
        ]
      : null
  }

  player.onUseBlock(/^flower_pot$/, at => {
    const potted = `potted_${player.held(0)?.name}`
    if (!serv.rules.blocks[potted]) return
    world.set(at, states.named(potted))
    player.spend(0)
  })

  player.place = click => {
    const name = serv.rules.items[player.held(click.hand).name].places
    const changes = name && changesFor(name, click)
    if (!changes || hitsBody(...changes[0])) return
    world.setAll(changes)
    player.spend(click.hand)
  }
}
