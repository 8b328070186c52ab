// The stonecutter's window. Its buttons are the input's recipes, by the name of what they make.
const { Slot } = require('../lib/menu')
const { less, stackOf } = require('../lib/stacks')

const [INPUT, RESULT] = [0, 1]

module.exports.player = function (player, serv) {
  player.onUseBlock(/^stonecutter$/, at => {
    const store = [null, null]
    let [input, chosen] = [undefined, -1]
    const offers = () => serv.rules.cuttings.filter(cutting => cutting.input === input)

    function show() {
      if (store[INPUT]?.name !== input) [input, chosen] = [store[INPUT]?.name, -1]
      const cutting = offers()[chosen]
      store[RESULT] = cutting ? stackOf(cutting.output, cutting.count) : null
    }

    const source = new Slot(store, INPUT, { onChange: show })
    const onTake = () => (source.stack = less(source.stack))
    player.openWindow(at, 'stonecutter', 'container.stonecutter', {
      own: [source, new Slot(store, RESULT, { accepts: () => false, whole: true, backwards: true, onTake })],
      prefers: () => [source],
      properties: () => [chosen],
      onClose: () => [store[INPUT]]
    })
    player.menu.onButton = button => {
      if (offers()[button]) chosen = button
      show()
    }
  })
}
