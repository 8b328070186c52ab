// Creative mode: the client fills its own slots. Other plugins ask `player.creative`.
const { resized, stackOf } = require('../lib/stacks')

const [INVULNERABLE, MAY_FLY, INSTANT_BUILD] = [1, 4, 8]

module.exports.player = function (player, serv) {
  player.creative = false

  player.setCreative = creative => {
    player.creative = creative
    player.send('game_state_change', { reason: 'change_game_mode', gameMode: Number(creative) })
    const flags = creative ? INVULNERABLE | MAY_FLY | INSTANT_BUILD : 0
    player.send('abilities', { flags, flyingSpeed: 0.05, walkingSpeed: 0.1 })
  }

  player.onPacket('set_creative_slot', ({ slot, item }) => {
    const name = item.itemCount ? serv.registry.items[item.itemId]?.name : null
    if (!player.creative || slot < 1 || slot > 45 || item.itemCount > serv.rules.items[name]?.stack_size) return
    player.slots[slot] = name ? resized(stackOf(name), item.itemCount) : null
  })
}
