// The brewing stand and the smithing table.
const { componentsOf } = require('../components')
const { Failure } = require('../task')
const { countItems, ownSlots } = require('../windows')
const { lay } = require('./enchanting')
const { ANSWER_MS, noRoom } = require('./opened')
const { within } = require('./within')

const BOTTLES = [0, 1, 2]
const [INGREDIENT, FUEL] = [3, 4]

/** `bottles` are pairs of an item and the names and numbers by which a server may call its potion. */
function brew (session, task, { at, aim, bottles, ingredient, fuel, take }) {
  const { bot, windows } = session
  return within(session, task, at, aim, /brewing_stand/, async window => {
    const own = ownSlots(window)
    const put = async (name, from, slot) => {
      if (!await windows.move(window, name, 1, from, [slot])) throw new Failure('no_room', `The brewing stand does not take the ${name}.`, name)
    }
    for (const slot of take ? [...BOTTLES, INGREDIENT] : []) {
      const item = window.slots[slot]
      if (item && !await windows.take(window, slot)) throw noRoom(item.name)
    }
    const free = BOTTLES.filter(slot => !window.slots[slot])
    if (free.length < bottles.length || (ingredient && window.slots[INGREDIENT])) throw new Failure('no_room', 'The brewing stand is in use.', 'brewing_stand')
    for (const [index, [name, potion]] of bottles.entries()) {
      await put(name, own.filter(slot => window.slots[slot] && potion.includes(componentsOf(bot, window.slots[slot])?.potion)), free[index])
    }
    if (fuel) await put(fuel, own, FUEL)
    if (ingredient) await put(ingredient, own, INGREDIENT)
    await windows.finish(window)
    const loads = Object.entries({ ingredient: window.slots[INGREDIENT], fuel: window.slots[FUEL] })
    return { slots: Object.fromEntries(loads.filter(([, item]) => item).map(([part, item]) => [part, [item.name, item.count]])) }
  })
}

/** The result's slot follows the inputs', of which there are three since 1.20 and two before. */
function smith (session, task, { at, aim, base, inputs, output }) {
  const { windows } = session
  return within(session, task, at, aim, /smithing/, async window => {
    const own = ownSlots(window)
    const held = () => countItems(own.map(slot => window.slots[slot]))[output] ?? 0
    const before = held()
    for (const [slot, name] of inputs.entries()) {
      if (name === base.name) await lay(session, window, base, slot)
      else await windows.move(window, name, 1, own, [slot])
    }
    await windows.finish(window)
    if (!await task.answered(() => window.slots[inputs.length]?.name === output, ANSWER_MS)) {
      throw new Failure('refused', `The server makes no ${output} of that.`, output)
    }
    if (!await windows.take(window, inputs.length)) throw noRoom(output)
    await windows.finish(window)
    if (held() <= before) throw new Failure('refused', `The server did not hand over the ${output}.`, output)
  })
}

module.exports = { brew, smith }
