// One player on a stone floor, with just enough of the game to answer each kind of packet as its version does.
const { randomUUID } = require('node:crypto')
const nbt = require('prismarine-nbt')
const { Vec3 } = require('vec3')
const { serveBoat } = require('./boats')
const { announce, introduce } = require('./chat')
const { offerPack } = require('./login')
const { Windows } = require('./windows')

const ID = 7
const SPAWN = { x: 0.5, y: 64, z: 0.5 }
const HOME = { minY: -64, worldHeight: 384, floor: 'stone', radius: 4 }
const NETHER = { minY: 0, worldHeight: 256 }
const FACES = [[0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1], [-1, 0, 0], [1, 0, 0]]
// The game's own numbers for player commands, apart from the library's: 1.21.6 dropped the first two.
const COMMANDS = ['sneak', 'stand', 'wake', 'sprint', 'walk']

class Game {
  constructor (client, data, settings) {
    Object.assign(this, { client, data, settings, lines: 0, age: 0, teleports: 0, lastEntity: 1000, blocks: new Map(), protected: false })
    this.registry = require('prismarine-registry')(settings.version)
    this.record = { said: [], commands: [], position: SPAWN, sneaking: false }
    this.windows = new Windows(this)
    this.listen()
    serveBoat(this, ID)
  }

  text (words, key = 'text') {
    return this.data.supportFeature('chatPacketsUseNbtComponents') ? nbt.comp({ [key]: nbt.string(words) }) : JSON.stringify({ [key]: words })
  }

  async begin () {
    const { client, data, settings } = this
    const seeded = { hashedSeed: BigInt(settings.seed), gameMode: 0, gamemode: 0 }
    const worldState = { ...data.loginPacket.worldState, ...seeded, gamemode: 'survival' }
    this.login = { ...data.loginPacket, ...seeded, worldState, entityId: ID, enforcesSecureChat: false }
    client.write('login', this.login)
    client.write('custom_payload', { channel: 'minecraft:brand', data: Buffer.from('\x07vanilla') })
    if (settings.pack && !data.supportFeature('hasConfigurationState')) await offerPack(client, data)
    const spawn = { location: { x: 3, y: 64, z: -5 }, dimensionName: 'minecraft:overworld' }
    client.write('spawn_position', { ...spawn, angle: 0, globalPos: spawn, yaw: 0, pitch: 0 })
    introduce(this)
    this.tellTime(1000)
    const timer = setInterval(() => { this.age += 20; this.tellTime() }, 1000)
    client.on('end', () => clearInterval(timer))
    this.spawn()
  }

  /** From 26.1 a clock is named only when it is set. */
  tellTime (time) {
    if (time !== undefined) this.offset = time - this.age
    const clockUpdates = time === undefined ? [] : [{ id: 0, totalTicks: time, partialTick: 0, rate: 1 }]
    this.client.write('update_time', { age: BigInt(this.age), time: BigInt(this.age + this.offset), tickDayTime: true, clockUpdates })
  }

  /** As vanilla does, it tells the client to drop nothing. A world's `type` may differ from its name. */
  travel (world, type = world) {
    const { data, login } = this
    const [name, kind] = [world, type].map(each => `minecraft:${each}`)
    const codec = login.dimensionCodec
    const dimension = data.version['>=']('1.19') ? kind : this.inlineType(codec, kind)
    const index = codec['minecraft:dimension_type']?.entries.findIndex(entry => entry.key === kind)
    const worldState = { ...login.worldState, name, dimension: index }
    this.client.write('respawn', { ...login, dimension, worldName: name, worldState, previousGamemode: 0, copyMetadata: 3 })
    this.spawn(world === 'overworld' ? HOME : { ...(type === 'the_nether' ? NETHER : HOME), floor: 'netherrack', radius: 1 })
  }

  /** Before 1.19 the packet holds the whole type. */
  inlineType (codec, kind) {
    const types = codec.value['minecraft:dimension_type'].value.value.value.value
    return { ...types.find(entry => entry.name.value === kind).element, name: '' }
  }

  summon (kind) {
    const name = this.data.version['>=']('1.19') ? 'spawn_entity' : 'spawn_entity_living'
    const [uuid, still] = [randomUUID(), { x: 0, y: 0, z: 0 }]
    const body = { entityId: ++this.lastEntity, objectUUID: uuid, entityUUID: uuid, type: this.data.entitiesByName[kind].id }
    this.client.write(name, { ...body, ...SPAWN, z: 3.5, yaw: 0, pitch: 0, headPitch: 0, objectData: 0, velocity: still })
  }

  spawn ({ floor, radius, ...shape } = HOME) {
    const { client, registry } = this
    const chunk = new (require('prismarine-chunk')(registry))(shape)
    for (let i = 0; i < 256; i++) chunk.setBlockStateId(new Vec3(i & 15, 63, i >> 4), registry.blocksByName[floor].defaultState)
    const light = { skyLightMask: [], blockLightMask: [], emptySkyLightMask: [], emptyBlockLightMask: [], skyLight: [], blockLight: [] }
    const heightmaps = this.data.version['>=']('1.21.5') ? [] : nbt.comp({})
    const packet = { heightmaps, chunkData: chunk.dump(), blockEntities: [], trustEdges: true, ...light }
    for (let x = -radius; x <= radius; x++) for (let z = -radius; z <= radius; z++) client.write('map_chunk', { x, z, ...packet })
    this.teleport(SPAWN)
    this.windows.show()
    client.write('update_health', { health: 20, food: 20, foodSaturation: 5 })
  }

  teleport (to) {
    const flags = this.data.version['>=']('1.20.5') ? {} : 0
    this.client.write('position', { ...to, dx: 0, dy: 0, dz: 0, yaw: 0, pitch: 0, flags, teleportId: ++this.teleports })
  }

  blockAt (cell) {
    return this.blocks.get(`${cell}`) ?? (cell.y === 63 ? 'stone' : 'air')
  }

  /** A block by its name, or by a state's id. */
  setBlock (cell, block) {
    this.blocks.set(`${cell}`, block)
    this.client.write('block_change', { location: cell, type: this.registry.blocksByName[block]?.defaultState ?? block })
  }

  listen () {
    const { client, record, data } = this
    const modern = data.version['>=']('1.21.6')
    for (const name of ['position', 'position_look']) client.on(name, ({ x, y, z }) => { record.position = { x, y, z } })
    for (const name of ['chat', 'chat_message']) client.on(name, ({ message }) => record.said.push(message))
    for (const name of ['chat_command', 'chat_command_signed']) client.on(name, ({ command }) => record.said.push(`/${command}`))
    client.on('tab_complete', () => client.write('tab_complete', { transactionId: 0, start: 0, length: 0, matches: [] }))
    client.on('raw.entity_action', bytes => this.obey(COMMANDS[bytes[2] + (modern ? 2 : 0)]))
    client.on('player_input', ({ inputs }) => modern && this.obey(inputs.shift ? 'sneak' : 'stand'))
    client.on('use_item', ({ hand }) => [1, 'off_hand'].includes(hand) && record.commands.push('raise'))
    client.on('block_dig', ({ status, location }) => this.dig(status, new Vec3(0, 0, 0).update(location)))
    client.on('block_place', ({ location, direction }) => this.click(new Vec3(0, 0, 0).update(location), FACES[direction]))
    client.on('client_command', () => {
      client.write('respawn', { ...this.login, dimension: this.login.worldType ?? this.login.dimension, previousGamemode: 0, copyMetadata: 0 })
      this.spawn()
    })
  }

  obey (command) {
    this.record.commands.push(command)
    if (command === 'sneak' || command === 'stand') this.record.sneaking = command === 'sneak'
    if (command === 'wake') this.client.write('animation', { entityId: ID, animation: 2 })
  }

  dig (status, cell) {
    if (status === 5) this.record.commands.push('lower')
    if (status === 0 && this.protected) this.setBlock(cell, this.blockAt(cell))
    if (status === 2 && !this.protected) this.setBlock(cell, 'air')
  }

  click (cell, face) {
    const block = this.blockAt(cell)
    const beside = cell.offset(...face)
    const { held } = this.windows
    const usesBlock = !(this.record.sneaking && held)
    if (this.excuse) announce(this, this.excuse, true)
    else if (this.protected) this.record.commands.push('ignored')
    else if (usesBlock && block in this.windows.stored) this.windows.open(block)
    else if (usesBlock && block === 'red_bed') this.lieDown()
    else if (held && this.registry.blocksByName[held.name]) {
      this.blocks.set(`${beside}`, held.name)
      this.windows.spend()
    }
    for (const at of [cell, beside]) this.setBlock(at, this.blockAt(at))
  }

  lieDown () {
    const type = this.data.version['>=']('1.19.4') ? 'pose' : this.data.version['>=']('1.19.3') ? 19 : 18
    this.client.write('entity_metadata', { entityId: ID, metadata: [{ key: 6, type, value: 2 }] })
  }

  /** In blocks a tick, which until 1.21.9 were sent in 8000ths. */
  knock ([x, y, z]) {
    const velocity = new Vec3(x, y, z).scaled(this.data.version['>=']('1.21.9') ? 1 : 8000)
    this.client.write('entity_velocity', { entityId: ID, velocity })
  }
}

module.exports = { Game }
