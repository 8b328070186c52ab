// The stonecutter, for which mineflayer has no function.
const { Failure } = require('../task')
const { countItems, ownSlots } = require('../windows')
const { within } = require('./within')

const [INPUT, RESULT] = [0, 1]
const ANSWER_MS = 1500

/** The order of the buttons differs between versions and servers, so each is tried until the result shows. */
async function choose ({ bot, clock }, task, window, { output, choices }) {
  for (let button = 0; button < choices && window.slots[RESULT]?.name !== output; button++) {
    task.signal.throwIfAborted()
    const shown = window.slots[RESULT]?.name
    bot._client.write('enchant_item', { windowId: window.id, enchantment: button })
    await clock.answers(() => window.slots[RESULT]?.name !== shown, ANSWER_MS)
  }
  if (window.slots[RESULT]?.name !== output) throw new Failure('refused', `The stonecutter does not offer ${output}.`, output)
}

function cut (session, task, request) {
  const { windows } = session
  const { at, aim, input, output, times } = request
  return within(session, task, at, aim, /stonecutter/, async window => {
    const own = ownSlots(window)
    const held = () => countItems(own.map(slot => window.slots[slot]))[output] ?? 0
    try {
      for (let made = 0; made < times; made++) {
        if (!window.slots[INPUT]) {
          if (!await windows.move(window, input, times - made, own, [INPUT])) throw new Failure('missing_item', `The ${input} ran out.`, input)
          await windows.finish(window)
        }
        await choose(session, task, window, request)
        const before = held()
        if (!await windows.take(window, RESULT)) throw new Failure('no_room', `The inventory has no room for the ${output}.`, output)
        await windows.finish(window)
        if (held() <= before) throw new Failure('refused', `The server did not hand over the ${output}.`, output)
        task.signal.throwIfAborted()
      }
    } finally {
      if (window.slots[INPUT] && await windows.take(window, INPUT)) await windows.finish(window)
    }
  })
}

module.exports = { cut }
