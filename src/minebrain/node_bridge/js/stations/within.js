// Opening a block's window, working in it, and closing it whatever happens.
const { Vec3 } = require('vec3')
const { ignored } = require('../refusals')
const { Failure } = require('../task')

async function within (session, task, [x, y, z], aim, kind, work) {
  const { bot, windows } = session
  const cell = new Vec3(x, y, z)
  const began = performance.now()
  const window = await windows.open(task, cell, aim, kind)
  if (!window) {
    const { name } = bot.blockAt(cell)
    const sitter = Object.values(bot.entities).find(({ name, position }) => name === 'cat' && position.distanceTo(cell.offset(0.5, 1, 0.5)) < 1.5)
    if (sitter && /chest/.test(name)) throw new Failure('blocked', `A cat sits on the ${name} at ${cell}.`, sitter.name)
    throw ignored(session, { began, allowed: true }, `The ${name} at ${cell} did not open.`, name)
  }
  try {
    return await work(window)
  } finally {
    await windows.close(window)
  }
}

module.exports = { within }
