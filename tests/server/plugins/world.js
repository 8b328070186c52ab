// The blocks: the launcher's terrain, with every edit laid over it.
const { vec } = require('../lib/geometry')
const link = require('../lib/link')

const MIN_Y = -64
const MAX_Y = 319
const UNUSED_TICKS = 300 // after which a column is let go

const keyOf = ({ x, z }) => `${Math.floor(x / 16)},${Math.floor(z / 16)}`
const inColumn = ({ x, y, z }) => ({ x: x & 15, y, z: z & 15 })
const pack = ({ x, y, z }) => ((y - MIN_Y) << 8) | ((z & 15) << 4) | (x & 15)
const unpack = index => ({ x: index & 15, y: (index >> 8) + MIN_Y, z: (index >> 4) & 15 })

module.exports.server = function (serv) {
  const { registry, level } = serv
  const Chunk = require('prismarine-chunk')(registry)
  const states = (serv.states = require('../lib/states')(registry, serv.rules))
  const UNLOADED = states.named('barrier')
  const edits = (serv.saved.edits ??= {})
  const protectedAreas = (serv.saved.protectedAreas ??= [])
  const columns = new Map()
  const loading = new Map()
  const unsent = new Map() // changed cells, by section

  function build(key, terrain) {
    const chunk = new Chunk()
    const ids = new Uint16Array(Uint8Array.from(Buffer.from(terrain.blocks, 'base64')).buffer)
    const served = []
    for (const [id, [name, props]] of Object.entries(terrain.palette)) {
      served[id] = (states.named(name, props) ?? states.named(name)).id
    }
    // Straight into the sections, which is several times quicker than going by position.
    for (let index = 0; index < ids.length; index++) {
      if (!served[ids[index]]) continue
      const section = chunk.sections[index >> 12]
      section.data = section.data.set(index & 4095, served[ids[index]])
      section.solidBlockCount++
    }
    terrain.biomes.forEach((name, cell) => {
      const biome = (registry.biomesByName[name] ?? registry.biomesByName.plains).id
      for (let y = MIN_Y; y < MAX_Y; y += 4) chunk.setBiome({ x: (cell % 4) * 4, y, z: cell & 12 }, biome)
    })
    for (const [index, id] of Object.entries(edits[key] ?? {})) chunk.setBlockStateId(unpack(Number(index)), id)
    return chunk
  }

  async function fetchColumn(key) {
    const [x, z] = key.split(',').map(Number)
    const terrain = await link.terrain(x, z)
    columns.set(key, { chunk: build(key, terrain), used: level.age })
    loading.delete(key)
    serv.emit('columnLoaded', key, terrain)
  }

  const world = (serv.world = {
    keyOf,
    holds: ({ y }) => y >= MIN_Y && y <= MAX_Y,
    isLoaded: at => columns.has(keyOf(at)),
    chunk: key => columns.get(key)?.chunk,

    async load(at) {
      const key = keyOf(at)
      if (!columns.has(key) && !loading.has(key)) loading.set(key, fetchColumn(key))
      await loading.get(key)
      columns.get(key).used = level.age
    },

    async loadBetween(a, b) {
      const [low, high] = [a.min(b), a.max(b)]
      for (let x = low.x & ~15; x <= high.x; x += 16) {
        for (let z = low.z & ~15; z <= high.z; z += 16) await world.load({ x, z })
      }
    },

    get(at) {
      const column = columns.get(keyOf(at))
      return column ? states.byId(column.chunk.getBlockStateId(inColumn(at))) : UNLOADED
    },

    // Neighbours react only once all the [position, state] pairs are in, so that a door can be hung whole.
    setAll(changes) {
      const made = []
      for (const [at, state] of changes) {
        const old = world.get(at)
        if (old === state || !world.isLoaded(at) || !world.holds(at)) continue
        world.chunk(keyOf(at)).setBlockStateId(inColumn(at), state.id)
        ;(edits[keyOf(at)] ??= {})[pack(at)] = state.id
        const section = `${keyOf(at)},${at.y >> 4}`
        unsent.set(section, (unsent.get(section) ?? new Map()).set(pack(at), at))
        made.push([at, old])
      }
      for (const [at, old] of made) serv.emit('blockChanged', at, old)
      return made.length
    },
    set: (at, state) => world.setAll([[at, state]]),
    change: (at, props) => world.set(at, states.changed(world.get(at), props)),

    flush() {
      for (const changed of unsent.values()) {
        const cells = [...changed.values()]
        const [first] = cells
        const viewers = serv.players.filter(player => player.columns.has(keyOf(first)))
        if (cells.length === 1) viewers.forEach(player => player.sendBlock(first))
        else {
          serv._writeArray(
            'multi_block_change',
            {
              chunkCoordinates: { x: first.x >> 4, y: first.y >> 4, z: first.z >> 4 },
              records: cells.map(at => (world.get(at).id << 12) | ((at.x & 15) << 8) | ((at.z & 15) << 4) | (at.y & 15))
            },
            viewers
          )
        }
      }
      unsent.clear()
    },

    protect: (a, b) => protectedAreas.push([a.min(b), a.max(b)]),
    isProtected: at => protectedAreas.some(([low, high]) => at.max(vec(low)).min(vec(high)).equals(at))
  })

  serv.on('tick', () => {
    world.flush()
    if (level.age % 100) return
    for (const [key, column] of columns) {
      if (serv.players.some(player => player.columns.has(key))) column.used = level.age
      if (level.age - column.used < UNUSED_TICKS) continue
      serv.emit('columnUnloading', key)
      columns.delete(key)
    }
  })
}

module.exports.player = function (player, serv) {
  player.sendBlock = at => player.send('block_change', { location: at, type: serv.world.get(at).id })

  // As in vanilla, the acknowledgement follows the tick's block changes, and says nothing of success.
  let sequence = -1
  for (const name of ['block_dig', 'block_place', 'use_item']) {
    player.onPacket(name, packet => {
      if (!(packet.status > 2)) sequence = Math.max(sequence, packet.sequence)
    })
  }
  player.on('tick', () => {
    if (sequence >= 0) player.send('acknowledge_player_digging', { sequenceId: sequence })
    sequence = -1
  })
}
