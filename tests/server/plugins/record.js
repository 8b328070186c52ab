// The server's own record, for tests to hold against what a client believes.
const { Vec3 } = require('vec3')
const link = require('../lib/link')

function counted(stacks) {
  const counts = {}
  for (const { name, count } of stacks.filter(Boolean)) counts[name] = (counts[name] ?? 0) + count
  return counts
}

module.exports.server = function (serv) {
  serv.commandsSent = []
  link.answer('commands_sent', () => serv.commandsSent)

  link.answer('inventory', name => {
    const player = serv.playerNamed(name) ?? serv.saved.players[name]
    if (!player) throw new link.Refusal(`No player ${name} has joined`)
    return counted(player.slots.slice(5)) // not the crafting grid
  })

  link.answer('contents', cell => {
    const at = new Vec3(...cell)
    return counted(serv.saved.chests[at] ?? serv.saved.furnaces[at]?.slots ?? [])
  })

  link.answer('blocks', async (a, b) =>
    (await serv.loadBox(new Vec3(...a), new Vec3(...b))).map(at => {
      const { name, props } = serv.world.get(at)
      return [at.toArray(), name, props]
    })
  )

  link.answer('player', name => {
    const player = serv.playerNamed(name)
    return player && { position: player.position.toArray(), health: player.health, food: player.food }
  })

  link.answer('entities', () =>
    serv.allOf(entity => entity.health !== 0).map(entity => [entity.kind, entity.position.toArray()])
  )
}
