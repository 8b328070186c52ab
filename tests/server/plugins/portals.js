// Nether portals: lighting, going out, and the trip. A new far end stands at the very spot, on a ledge of its own.
const { Vec3 } = require('vec3')
const { FACES, step, vec } = require('../lib/geometry')
const link = require('../lib/link')

const FORCED_Y = 70

const along = (at, axis, by, up = 0, out = 0) => (axis === 'x' ? at.offset(by, up, out) : at.offset(out, up, by))

module.exports.server = function (serv) {
  const { world, states } = serv
  const { block: PORTAL, frame: FRAME, links, largest } = serv.rules.portals
  const cells = (serv.saved.portals ??= {})
  const inPlane = (at, axis) => FACES.map(face => step(at, face)).filter(cell => cell[axis === 'x' ? 'z' : 'x'] === at[axis === 'x' ? 'z' : 'x'])

  serv.lightPortal = async at => {
    const around = []
    for (const axis of ['x', 'z']) {
      for (let by = -largest; by <= largest; by++) {
        for (let up = -largest; up <= largest; up++) {
          const { name } = world.get(along(at, axis, by, up))
          if (name !== 'air') around.push([along(at, axis, by, up).toArray(), name])
        }
      }
    }
    const frame = await link.consult('portal', at.toArray(), around)
    if (frame) world.setAll(frame.inside.map(([x, y, z]) => [new Vec3(x, y, z), states.named(PORTAL, { axis: frame.axis })]))
  }

  serv.on('blockChanged', changed => {
    const { name } = world.get(changed)
    if (name === PORTAL) cells[changed] = changed
    else delete cells[changed]
    if (name === PORTAL || name === FRAME) return
    for (const at of FACES.map(face => step(changed, face))) {
      const block = world.get(at)
      if (block.name === PORTAL && inPlane(at, block.props.axis).some(cell => cell.equals(changed))) world.set(at, states.AIR)
    }
  })

  function make(target, axis) {
    const isRoom = y => world.get(target.offset(0, y - target.y - 1, 0)).shapes.length && [0, 1, 2].every(up => world.get(target.offset(0, y - target.y + up, 0)) === states.AIR)
    const heights = Array.from({ length: 120 }, (_, y) => y + 1).sort((a, b) => Math.abs(a - target.y) - Math.abs(b - target.y))
    const corner = new Vec3(target.x, heights.find(isRoom) ?? FORCED_Y, target.z)
    const changes = []
    for (let by = -1; by <= 2; by++) {
      for (let up = -1; up <= 3; up++) {
        const isSide = by < 0 || by > 1
        const inside = !isSide && up >= 0 && up < 3
        changes.push([along(corner, axis, by, up), inside ? states.named(PORTAL, { axis }) : states.named(FRAME)])
        for (const out of isSide || up > 2 ? [] : [-1, 1]) changes.push([along(corner, axis, by, up, out), up < 0 ? states.named(FRAME) : states.AIR])
      }
    }
    world.setAll(changes)
    return corner
  }

  serv.farEnd = async (from, axis) => {
    const here = serv.dimensionAt(from)
    const { to, scale, search } = links[here]
    const target = new Vec3((from.x - serv.shiftOf(here)) * scale + serv.shiftOf(to), from.y, from.z * scale).floored()
    const [nearest] = Object.values(cells)
      .map(vec)
      .filter(at => Math.max(Math.abs(at.x - target.x), Math.abs(at.z - target.z)) <= search && !cells[step(at, 'down')])
      .sort((a, b) => a.distanceTo(target) - b.distanceTo(target))
    await world.loadBetween(target.offset(-2, 0, -2), target.offset(2, 0, 2))
    if (nearest) await world.load(nearest)
    return nearest ?? make(target, axis)
  }
}

module.exports.player = function (player, serv) {
  const { world } = serv
  const { block: PORTAL, wait, cooldown } = serv.rules.portals
  let [inside, resting] = [0, 0]

  // There is no fire here but a portal's.
  player.onUseItemOn(/^(flint_and_steel|fire_charge)$/, (at, _, hand, face) => {
    if (world.get(step(at, face)) !== serv.states.AIR) return
    serv.lightPortal(step(at, face))
    if (player.held(hand).name === 'fire_charge') player.spend(hand)
    else player.wear(player.handSlot(hand))
  })

  player.on('tick', async () => {
    const block = world.get(player.position.floored())
    if (block.name !== PORTAL) [inside, resting] = [Math.max(inside - 4, 0), Math.max(resting - 1, 0)]
    else if (resting) resting = cooldown
    else if (++inside >= wait) {
      ;[inside, resting] = [0, cooldown]
      const end = await serv.farEnd(player.position, block.props.axis)
      if (player.online && player.health > 0) player.changeDimension(end.offset(0.5, 0, 0.5))
    }
  })
}
