// The Nether is a stretch of the one world that lies far to the east, so that every other plugin works in it unchanged.
// A player who is there is told so, and sees it at its own coordinates.
const NETHER_X = 1 << 20
const SHAPE = { minY: 0, worldHeight: 256 }
const BELOW = 4 // sections of the overworld under y 0

const dimensionAt = ({ x }) => (x > NETHER_X / 2 ? 'the_nether' : 'overworld')
const shiftOf = dimension => (dimension === 'the_nether' ? NETHER_X : 0)

function shifted(name, packet, by) {
  if (!by || name === 'spawn_position') return packet
  const moved = { ...packet }
  if (typeof packet.x === 'number') moved.x += name === 'map_chunk' ? by / 16 : by
  if (typeof packet.chunkX === 'number') moved.chunkX += by / 16
  if (packet.location?.x !== undefined) moved.location = { ...packet.location, x: packet.location.x + by }
  if (packet.chunkCoordinates)
    moved.chunkCoordinates = { ...packet.chunkCoordinates, x: packet.chunkCoordinates.x + by / 16 }
  return moved
}

module.exports.server = function (serv) {
  const Chunk = require('prismarine-chunk')(serv.registry)
  Object.assign(serv, { dimensionAt, shiftOf })
  serv._writeArray = (name, packet, players) => players.forEach(player => player.send(name, packet))

  serv.asSent = (chunk, dimension) => {
    if (dimension === 'overworld') return chunk
    const part = list => list.slice(BELOW, BELOW + SHAPE.worldHeight / 16)
    return Object.assign(new Chunk(SHAPE), { sections: part(chunk.sections), biomes: part(chunk.biomes) })
  }
}

module.exports.player = function (player, serv) {
  const client = player._client
  const types = serv.registry.loginPacket.dimensionCodec['minecraft:dimension_type'].entries.map(entry => entry.key)
  player.dimension = 'overworld'
  player.send = (name, packet) => client.write(name, shifted(name, packet, -shiftOf(player.dimension)))
  client.on('packet', (packet, { name }) => Object.assign(packet, shifted(name, packet, shiftOf(player.dimension))))

  // As in vanilla, the client is not told to drop the old dimension's chunks and entities.
  player.findDimension = () => {
    if (player.dimension === dimensionAt(player.position)) return
    player.dimension = dimensionAt(player.position)
    const name = `minecraft:${player.dimension}`
    Object.assign(player.worldState, { name, dimension: types.indexOf(name) })
    player.columns.clear()
    player.watched.clear()
  }

  // Unlike vanilla, it does not tell the player's health again. A client must not depend on that.
  player.changeDimension = position => {
    Object.assign(player, { position, fallen: 0 })
    player.findDimension()
    player.send('respawn', { worldState: player.worldState, copyMetadata: 3 })
    player.emit('spawned')
  }
}
