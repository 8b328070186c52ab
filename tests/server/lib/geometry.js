// Directions and boxes. A box is [x0, y0, z0, x1, y1, z1]; yaw and pitch are in the game's degrees.
const { Vec3 } = require('vec3')

// In the protocol's order.
const STEP = {
  down: new Vec3(0, -1, 0),
  up: new Vec3(0, 1, 0),
  north: new Vec3(0, 0, -1),
  south: new Vec3(0, 0, 1),
  west: new Vec3(-1, 0, 0),
  east: new Vec3(1, 0, 0)
}
const FACES = Object.keys(STEP)
const SIDES = ['south', 'west', 'north', 'east'] // by yaw, clockwise
const DEGREE = Math.PI / 180

const step = (at, face) => at.plus(STEP[face])
const opposite = face => FACES[FACES.indexOf(face) ^ 1]
const clockwise = side => SIDES[(SIDES.indexOf(side) + 1) % 4]
const facingOf = yaw => SIDES[Math.round(yaw / 90) & 3]
const yawOf = ({ x, z }) => Math.atan2(-x, z) / DEGREE
const vec = ({ x, y, z }) => new Vec3(x, y, z)
const centre = at => at.offset(0.5, 0.5, 0.5)
const eyes = body => body.position.offset(0, body.eyeHeight ?? body.height * 0.85, 0)

function gaze({ yaw, pitch }) {
  const level = Math.cos(pitch * DEGREE)
  return new Vec3(-Math.sin(yaw * DEGREE) * level, -Math.sin(pitch * DEGREE), Math.cos(yaw * DEGREE) * level)
}

function boxOf(body, { x, y, z } = body.position) {
  const half = body.width / 2
  return [x - half, y, z - half, x + half, y + body.height, z + half]
}

const shifted = (box, { x, y, z }) => [box[0] + x, box[1] + y, box[2] + z, box[3] + x, box[4] + y, box[5] + z]
const cellBox = at => shifted([0, 0, 0, 1, 1, 1], at)
const grown = (box, x, y = x, z = x) => [box[0] - x, box[1] - y, box[2] - z, box[3] + x, box[4] + y, box[5] + z]
const overlap = (a, b) => [0, 1, 2].every(axis => a[axis] < b[axis + 3] && b[axis] < a[axis + 3])
const gap = (point, box) =>
  Math.hypot(...point.toArray().map((v, axis) => Math.max(box[axis] - v, 0, v - box[axis + 3])))

function* cellsBetween(a, b) {
  const [low, high] = [a.min(b).floored(), a.max(b).floored()]
  for (let y = low.y; y <= high.y; y++) {
    for (let z = low.z; z <= high.z; z++) {
      for (let x = low.x; x <= high.x; x++) yield new Vec3(x, y, z)
    }
  }
}

const cellsIn = box => cellsBetween(new Vec3(...box.slice(0, 3)), new Vec3(...box.slice(3)))

module.exports = {
  STEP,
  FACES,
  SIDES,
  step,
  opposite,
  clockwise,
  facingOf,
  yawOf,
  vec,
  centre,
  eyes,
  gaze,
  boxOf,
  shifted,
  cellBox,
  grown,
  overlap,
  gap,
  cellsBetween,
  cellsIn
}
