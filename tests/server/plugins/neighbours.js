// What a change does to the blocks around it: they lose their support, join up, or fall.
const { FACES, SIDES, opposite, step } = require('../lib/geometry')
const { stackOf } = require('../lib/stacks')
const { otherHalf, sturdy, supported } = require('../lib/support')

const FALL_DELAY = 2
const JOINING = /(_fence|_pane|^iron_bars|_wall)$/

module.exports.server = function (serv) {
  const { world, states } = serv

  function join(at, block) {
    const family = JOINING.exec(block.name)[0]
    const [yes, no] = family === '_wall' ? ['low', 'none'] : [true, false]
    world.change(
      at,
      Object.fromEntries(
        SIDES.map(side => {
          const other = world.get(step(at, side))
          return [
            side,
            other.name.endsWith(family) || other.name.endsWith('_fence_gate') || sturdy(other, opposite(side))
              ? yes
              : no
          ]
        })
      )
    )
  }

  const isLoose = at => world.get(at).facts.falls && world.get(step(at, 'down')).facts.replaceable

  function release(at) {
    if (!isLoose(at)) return
    serv.add(serv.newBody('falling_block', at.offset(0.5, 0, 0.5), { state: world.get(at).id }))
    world.set(at, states.AIR)
  }

  function settle(at) {
    const block = world.get(at)
    if (JOINING.test(block.name)) join(at, block)
    const isWet = () => FACES.some(face => face !== 'down' && world.get(step(at, face)).name === 'water')
    if (block.name.endsWith('_concrete_powder') && isWet()) world.set(at, states.named(block.name.slice(0, -7)))
    else if (isLoose(at)) serv.later(FALL_DELAY, () => release(at))
  }

  serv.on('blockChanged', changed => {
    settle(changed)
    for (const at of FACES.map(face => step(changed, face))) {
      const block = world.get(at)
      if (block === states.AIR) continue
      const halved = otherHalf(at, block)?.equals(changed) && world.get(changed).name !== block.name
      if (halved || !supported(serv, at, block)) serv.breakBlock(at, { drops: !halved })
      else settle(at)
    }
  })

  serv.on('entityTick', body => {
    if (body.kind !== 'falling_block') return
    body.velocity.y = (body.velocity.y - 0.04) * 0.98
    serv.slide(body)
    if (!body.onGround && world.holds(body.position)) return
    const [at, state] = [body.position.offset(0, 0.01, 0).floored(), states.byId(body.state)]
    serv.remove(body)
    if (world.get(at).facts.replaceable) world.set(at, state)
    else serv.dropFromBlock(at, [stackOf(state.name)])
  })
}
