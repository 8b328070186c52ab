// Sends each player the columns around them, the nearest first. They carry no light.
const nbt = require('prismarine-nbt')

const AT_ONCE = 4 // columns being fetched for one player

module.exports.player = function (player, serv, { viewDistance }) {
  const { world } = serv
  player.columns = new Map()
  let middle = null
  let wanted = []
  let fetching = 0

  const away = ({ x, z }) => Math.hypot(x - middle.x, z - middle.z)
  const inView = column => away(column) < viewDistance + 0.5

  async function send(column) {
    const corner = { x: column.x * 16, z: column.z * 16 }
    const key = world.keyOf(corner)
    fetching++
    await world.load(corner)
    fetching--
    if (!player.online || serv.dimensionAt(corner) !== player.dimension || !inView(column) || player.columns.has(key)) return
    const chunk = serv.asSent(world.chunk(key), player.dimension)
    player.send('map_chunk', {
      ...column,
      heightmaps: nbt.comp({}),
      chunkData: chunk.dump(),
      blockEntities: [],
      ...chunk.dumpLight()
    })
    player.columns.set(key, column)
  }

  function recentre(x, z) {
    middle = { x, z }
    player.send('update_view_position', { chunkX: x, chunkZ: z })
    for (const [key, column] of player.columns) {
      if (inView(column)) continue
      player.send('unload_chunk', { chunkX: column.x, chunkZ: column.z })
      player.columns.delete(key)
    }
    wanted = []
    for (let dx = -viewDistance; dx <= viewDistance; dx++) {
      for (let dz = -viewDistance; dz <= viewDistance; dz++) wanted.push({ x: x + dx, z: z + dz })
    }
    wanted = wanted
      .filter(column => inView(column) && !player.columns.has(`${column.x},${column.z}`))
      .sort((a, b) => away(a) - away(b))
  }

  player.on('spawned', () => player.send('game_state_change', { reason: 'level_chunks_load_start', gameMode: 0 }))
  player.on('tick', () => {
    const [x, z] = [Math.floor(player.position.x / 16), Math.floor(player.position.z / 16)]
    if (middle?.x !== x || middle?.z !== z) recentre(x, z)
    wanted.splice(0, AT_ONCE - fetching).forEach(send)
  })
}
