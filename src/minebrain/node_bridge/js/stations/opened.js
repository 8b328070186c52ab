// Working in a window that one of mineflayer's own functions opens, and closing it whatever happens.
const { vector } = require('../aim')
const { ignored } = require('../refusals')
const { Failure } = require('../task')

const ANSWER_MS = 2500

/** `open` is that function, and `silence` gives the failure for a click that nothing answers. */
async function opened ({ bot, windows }, task, open, silence, work) {
  /** @type {any} */
  let window = null
  await task.tick()
  open().then(value => { window = value }, () => {})
  try {
    if (!await task.answered(() => window, ANSWER_MS)) throw silence()
    window.setMaxListeners(0)
    await windows.confirm(window)
    return await work(window)
  } finally {
    if (bot.currentWindow) await windows.close(bot.currentWindow)
  }
}

function openedBlock (session, task, at, open, work) {
  const { bot } = session
  const block = bot.blockAt(vector(at))
  const began = performance.now()
  const silence = () => ignored(session, { began, allowed: true }, `The ${block.name} at ${block.position} did not open.`, block.name)
  bot.lookAt(block.position.offset(0.5, 0.5, 0.5), true)
  return opened(session, task, () => open(block), silence, work)
}

function noRoom (name) {
  return new Failure('no_room', `The inventory has no room for the ${name}.`, name)
}

module.exports = { ANSWER_MS, noRoom, opened, openedBlock }
