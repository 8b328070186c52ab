// Levels, and the windows of the enchanting table, the anvil and the grindstone. Python's rules say what they show.
const { cellsBetween } = require('../lib/geometry')
const link = require('../lib/link')
const { Slot } = require('../lib/menu')
const { fromRules, less, toRules } = require('../lib/stacks')
const { entryId } = require('../lib/text')

const ROWS = [0, 1, 2]

module.exports.player = function (player, serv) {
  let seed = 1
  player.level = 0
  player.setLevel = level => {
    player.level = level
    player.send('experience', { experienceBar: 0, level, totalExperience: 0 })
  }

  // Asks the rules whenever a slot changes, and keeps only the answer to the latest question.
  function consulting(ask, show) {
    let asked = 0
    return async () => {
      const question = ++asked
      show(null)
      const answer = await ask()
      if (question !== asked) return
      show(answer)
      player.sendChanges()
    }
  }

  player.onUseBlock(/^enchanting_table$/, at => {
    const store = [null, null]
    let offers = []
    const around = () => [...cellsBetween(at.offset(-2, 0, -2), at.offset(2, 1, 2))].map(cell => [cell.minus(at).toArray(), serv.world.get(cell).name])
    const onChange = consulting(
      () => store[0] && link.consult('table', seed, toRules(serv, store[0]), around()),
      answer => (offers = answer ?? [])
    )
    const own = [
      new Slot(store, 0, { limit: 1, onChange }),
      new Slot(store, 1, { accepts: stack => stack.name === 'lapis_lazuli' })
    ]
    const inRow = row => offers.find(offer => offer.row === row)
    player.openWindow(at, 'enchantment', 'container.enchant', {
      own,
      onClose: () => store.splice(0),
      properties: () => [
        ...ROWS.map(row => inRow(row)?.needs ?? 0),
        seed & 0x7ff0,
        ...ROWS.map(row => (inRow(row) ? entryId(serv.registry, 'enchantment', inRow(row).enchantment) : -1)),
        ...ROWS.map(row => inRow(row)?.level ?? -1)
      ]
    })
    player.menu.onButton = row => {
      const offer = inRow(row)
      if (!offer || player.level < offer.needs || !(store[1]?.count > row)) return
      seed = Math.floor(Math.random() * 2 ** 31)
      player.setLevel(player.level - row - 1)
      own[1].stack = less(store[1], row + 1)
      own[0].stack = fromRules(serv, offer.result)
    }
  })

  player.onUseBlock(/anvil$|^grindstone$/, (at, { name }) => {
    const store = [null, null, null]
    let made = null
    let named = false
    const onChange = consulting(
      () => store[0] && link.consult('combine', name, ...store.slice(0, 2).map(stack => toRules(serv, stack))),
      answer => {
        made = answer
        const keepsName = named || name === 'grindstone'
        store[2] = made && made.levels <= player.level ? fromRules(serv, made.result) : null
        if (store[2] && keepsName) store[2].components.push(...store[0].components.filter(part => part.type === 'custom_name'))
      }
    )
    function onTake() {
      if (made.levels) player.setLevel(player.level - made.levels)
      store.splice(0, 2, null, store[1] && less(store[1], made.used))
    }
    player.openWindow(at, name === 'grindstone' ? name : 'anvil', 'container.repair', {
      own: [0, 1].map(index => new Slot(store, index, { onChange })).concat(new Slot(store, 2, { accepts: () => false, whole: true, onTake })),
      onClose: () => store.splice(0, 2)
    })
    player.menu.onName = text => (named = Boolean(text))
  })

  player.onPacket('name_item', ({ name }) => player.menu.onName?.(name))
}
