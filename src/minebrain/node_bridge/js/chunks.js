// Blocks in bulk, for the mirror that Python keeps.
const { Vec3 } = require('vec3')

const MAX_PENDING_CHANGES = 4096
const COUNTED_FROM_ONE = ['layers', 'candles', 'pickles', 'eggs', 'delay']

/** The block states that a section may hold, or null if it could be any. */
function paletteOf (section) {
  if (!section) return [0]
  if (section.data.value !== undefined) return [section.data.value]
  // From 1.18 the palette lives in `data`, and the section's own copy goes stale.
  return (section.data.bitsPerValue === undefined ? section.data.palette : section.palette) ?? null
}

/** Before 1.19 the data only counts a number's values. */
function valuesOf (block, { name, type, values, num_values: count }) {
  if (type === 'bool') return ['true', 'false']
  const fromOne = COUNTED_FROM_ONE.includes(name) || (name === 'distance' && block.endsWith('_leaves')) || (name === 'level' && block.endsWith('_cauldron'))
  return values?.map(String) ?? Array.from({ length: count }, (_, index) => String(index + Number(fromOne)))
}

class Chunks {
  constructor (bot) {
    this.bot = bot
    this.loaded = new Map()
    this.loadedAt = performance.now()
    this.news = new Map()
    this.changes = []
    // Not chunkColumnLoad, which also fires for the empty column that a light update makes.
    bot._client.on('map_chunk', ({ x, z }) => {
      this.loadedAt = performance.now()
      this.note(x, z, Boolean(bot.world.getColumn(x, z)))
    })
    bot.on('chunkColumnUnload', corner => this.note(corner.x >> 4, corner.z >> 4, false))
    bot.on('blockUpdate', (before, after) => {
      if (!after) return
      const { x, y, z } = after.position
      if (this.changes.length < MAX_PENDING_CHANGES) this.changes.push([x, y, z, after.stateId])
      else if (this.loaded.has(`${x >> 4},${z >> 4}`)) this.note(x >> 4, z >> 4, true)
    })
  }

  note (x, z, loaded) {
    const key = `${x},${z}`
    this.news.set(key, [x, z, loaded])
    if (loaded) this.loaded.set(key, [x, z])
    else this.loaded.delete(key)
  }

  loadedAround (radius) {
    const { x, z } = this.bot.entity.position.floored()
    for (let dx = -radius; dx <= radius; dx++) {
      for (let dz = -radius; dz <= radius; dz++) {
        if (!this.loaded.has(`${(x >> 4) + dx},${(z >> 4) + dz}`)) return false
      }
    }
    return true
  }

  /** What has changed since the last call. Python forgets each column that is named, after applying the changes. */
  drain () {
    const columns = [...this.news.values()]
    this.news.clear()
    return { columns, changes: this.changes.splice(0), minY: this.bot.game.minY, height: this.bot.game.height }
  }

  /** The state of a uniform section, or all 4096 in base64. */
  section ([x, y, z]) {
    const column = this.bot.world.getColumn(x, z)
    if (!column) return null
    const palette = paletteOf(column.sections[y - (this.bot.game.minY >> 4)])
    if (palette?.length === 1) return palette[0]
    const states = Buffer.alloc(8192)
    const at = new Vec3(0, 0, 0)
    for (let i = 0; i < 4096; i++) {
      states.writeUInt16LE(column.getBlockStateId(at.set(i & 15, y * 16 + (i >> 8), i >> 4 & 15)) ?? 0, 2 * i)
    }
    return states.toString('base64')
  }

  sectionsWith ({ names, centre, radius }) {
    const wanted = new Uint8Array(65536)
    for (const block of names.map(name => this.bot.registry.blocksByName[name])) {
      if (block) wanted.fill(1, block.minStateId, block.maxStateId + 1)
    }
    const near = (chunk, axis) => chunk >= (centre[axis] - radius) >> 4 && chunk <= (centre[axis] + radius) >> 4
    const keys = []
    for (const [x, z] of this.loaded.values()) {
      if (!near(x, 0) || !near(z, 2)) continue
      this.bot.world.getColumn(x, z)?.sections.forEach((section, index) => {
        const y = index + (this.bot.game.minY >> 4)
        if (near(y, 1) && (paletteOf(section)?.some(state => wanted[state]) ?? true)) keys.push([x, y, z])
      })
    }
    return keys
  }

  /** For each block: its name, its first and last state, and the values of each property in the order of the states. */
  blockStates () {
    return this.bot.registry.blocksArray.map(({ name, minStateId, maxStateId, states }) => [
      name, minStateId, maxStateId, Object.fromEntries((states ?? []).map(each => [each.name, valuesOf(name, each)]))
    ])
  }

  biome ([x, y, z]) {
    const { world, registry, game } = this.bot
    const inside = new Vec3(x & 15, Math.min(Math.max(y, game.minY), game.minY + game.height - 1), z & 15)
    const column = world.getColumn(x >> 4, z >> 4)
    return column ? registry.biomes[column.getBiome(inside)]?.name?.replace('minecraft:', '') ?? 'plains' : null
  }
}

module.exports = { Chunks }
