// Leaving one world for another. The game's client starts an empty level; mineflayer keeps the old one's entities,
// and its blocks too if both worlds are of one type.

function worldOf (packet) {
  return packet.worldState?.name ?? packet.worldName
}

/** Calls `left` once the old world is forgotten. A respawn in the same world forgets nothing. */
function watchWorlds (bot, left) {
  let world = null
  bot._client.on('login', packet => { world = worldOf(packet) })
  bot._client.on('respawn', packet => {
    if (worldOf(packet) === world) return
    world = worldOf(packet)
    for (const { chunkX, chunkZ } of bot.world.getColumns()) bot.world.unloadColumn(Number(chunkX), Number(chunkZ))
    for (const [id, entity] of Object.entries(bot.entities)) {
      if (entity === bot.entity) continue
      entity.isValid = false
      delete bot.entities[id]
    }
    for (const player of Object.values(bot.players)) if (player.entity !== bot.entity) player.entity = null
    left()
  })
}

module.exports = { watchWorlds }
