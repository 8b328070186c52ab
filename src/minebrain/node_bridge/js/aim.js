// Looking at and clicking the point of a block that Python found to be in sight: `aim` is that point and its face.
const { Vec3 } = require('vec3')

// In the order of the protocol's face numbers.
const FACES = [[0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1], [-1, 0, 0], [1, 0, 0]].map(vector)

function vector ([x, y, z]) {
  return new Vec3(x, y, z)
}

function faceNumber (aim) {
  return FACES.findIndex(face => face.equals(vector(aim.face)))
}

/** Not bot.activateBlock, which turns to the block's middle even where that is hidden. */
async function rightClick (bot, task, cell, aim, sneaking = false) {
  const point = vector(aim.point)
  bot.lookAt(point, true)
  await task.tick()
  const [cursorX, cursorY, cursorZ] = point.minus(cell).toArray().map(part => Math.min(Math.max(part, 0), 1))
  const hit = { location: cell, direction: faceNumber(aim), cursorX, cursorY, cursorZ, insideBlock: false, worldBorderHit: false }
  if (sneaking) bot.setControlState('sneak', true)
  bot._client.write('block_place', { ...hit, hand: 0, sequence: 0 })
  if (sneaking) bot.setControlState('sneak', false)
  bot.swingArm()
}

module.exports = { FACES, faceNumber, rightClick, vector }
