// How bodies meet blocks.
const { Vec3 } = require('vec3')
const { boxOf, cellsIn, grown, overlap, shifted } = require('../lib/geometry')

const AXES = { y: 1, x: 0, z: 2 } // in the order in which a move is resolved
const SLACK = 1e-7
const RAY_STEP = 0.05

module.exports.server = function (serv) {
  const { world } = serv
  const watery = new Set(serv.rules.knowledge.watery)

  serv.fluidOf = block =>
    block.name === 'lava' ? 'lava' : watery.has(block.name) || block.props.waterlogged === 'true' ? 'water' : null

  function surface(at, fluid) {
    const block = world.get(at)
    if (serv.fluidOf(block) !== fluid) return -Infinity
    if (serv.fluidOf(world.get(at.offset(0, 1, 0))) === fluid) return at.y + 1
    return at.y + (8 - (Number(block.props.level ?? 0) % 8)) / 9
  }
  serv.isUnder = (point, fluid) => surface(point.floored(), fluid) > point.y
  serv.isIn = (body, fluid) => [...cellsIn(grown(boxOf(body), -0.001))].some(at => surface(at, fluid) > body.position.y)

  // Fences reach into the cell above their own.
  serv.obstacles = box =>
    [...cellsIn(box.with(1, box[1] - 0.5))]
      .filter(at => world.get(at).name !== 'scaffolding') // it bears a player only from above, which the client judges
      .flatMap(at => world.get(at).shapes.map(shape => shifted(shape, at)))
      .filter(shape => overlap(shape, box))

  // Walks a line, and returns the first cell that stops it with the one before, or null.
  serv.trace = (from, to, stops = () => false) => {
    const steps = Math.ceil(from.distanceTo(to) / RAY_STEP)
    let before = from.floored()
    for (let i = 1; i <= steps; i++) {
      const point = from.plus(to.minus(from).scaled(i / steps))
      const at = point.floored()
      const block = world.get(at)
      const dot = [...point.minus(at).toArray(), ...point.minus(at).toArray()]
      if (block.cube || stops(block) || block.shapes.some(shape => overlap(shape, dot))) return { at, before }
      before = at
    }
    return null
  }

  serv.seesSky = ({ x, y, z }) => {
    for (y++; world.holds({ y }); y++) if (world.get({ x, y, z }).opaque) return false
    return true
  }

  // Moves a body by its velocity, as far as blocks allow.
  serv.slide = body => {
    const { velocity } = body
    const near = serv.obstacles(grown(boxOf(body), Math.abs(velocity.x), Math.abs(velocity.y), Math.abs(velocity.z)))
    const start = body.position
    Object.assign(body, { onGround: false, bumped: false })
    for (const [name, axis] of Object.entries(AXES)) {
      const box = boxOf(body)
      const lane = grown(box, -SLACK)
        .with(axis, -Infinity)
        .with(axis + 3, Infinity)
      let distance = velocity[name]
      for (const shape of near.filter(shape => overlap(shape, lane))) {
        if (distance > 0 && shape[axis] >= box[axis + 3] - SLACK)
          distance = Math.min(distance, shape[axis] - box[axis + 3])
        else if (distance < 0 && shape[axis + 3] <= box[axis] + SLACK)
          distance = Math.max(distance, shape[axis + 3] - box[axis])
      }
      body.position = body.position.plus(Object.assign(new Vec3(0, 0, 0), { [name]: distance }))
      if (distance === velocity[name]) continue
      if (name === 'y') body.onGround = velocity.y < 0
      else body.bumped = true
      velocity[name] = 0
    }
    serv.emit('moved', body, body.position.minus(start))
  }

  // A body at rest is looked at only now and then, in case its floor has gone.
  serv.isResting = body =>
    body.onGround &&
    Math.hypot(body.velocity.x, body.velocity.z) < 0.003 &&
    body.velocity.y <= 0 &&
    (serv.level.age + body.id) % 4 !== 0
}
