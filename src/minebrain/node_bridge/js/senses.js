// The bot's state and the entities around it, in the shape of Python's Observation.
const chatLoader = require('prismarine-chat')
const { componentsOf, watchEnchantments } = require('./components')

const MAX_ENTITIES = 256
const FULL_AIR = 300
const WORN_SLOTS = { head: 5, torso: 6, legs: 7, feet: 8, off_hand: 45 }
const DIFFICULTIES = ['peaceful', 'easy', 'normal', 'hard']
const MOB_TYPES = new Set(['mob', 'animal', 'ambient', 'hostile', 'water_creature', 'passive'])
const COLOURS = 'white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black'.split(' ')
const POISE_KEYS = { creeper: 'swell_dir', blaze: 'flags', ghast: 'is_charging' }
const TAME_BITS = {
  wolf: 4, cat: 4, parrot: 4, nautilus: 4, zombie_nautilus: 4,
  horse: 2, donkey: 2, mule: 2, llama: 2, trader_llama: 2, skeleton_horse: 2, zombie_horse: 2
}
// Metadata that every entity has in the same place.
const FLAGS = 0
const AIR = 1
const NAME = 2
const USING_ITEM = 1 // a bit of a living entity's flags

const chatClasses = new WeakMap()

/** A chat component, as JSON or NBT, in plain words. */
function plainText (bot, component) {
  if (!chatClasses.has(bot)) chatClasses.set(bot, chatLoader(bot.registry))
  try {
    return chatClasses.get(bot).fromNotch(component).toString()
  } catch {
    return ''
  }
}

function stackOf (bot, item) {
  if (!item) return null
  const components = componentsOf(bot, item)
  if (components?.name) components.name = plainText(bot, components.name)
  return [item.name, item.count, item.maxDurability ? item.maxDurability - item.durabilityUsed : null, components]
}

/** Null where the server does not say what a dropped item is. */
function droppedStack (bot, entity) {
  try {
    return stackOf(bot, entity.getDroppedItem())
  } catch {
    return null
  }
}

function isCreature (entity) {
  return entity.type === 'player' || MOB_TYPES.has(entity.type)
}

/** By UUID first, since flying-squid gives other players a wrong entity type. */
function playerName (bot, entity) {
  return bot.uuidToUsername[entity.uuid] ?? entity.username ?? null
}

class Senses {
  constructor (bot, chunks, events, clock) {
    this.bot = bot
    this.chunks = chunks
    this.events = events
    this.clock = clock
    watchEnchantments(bot)
    // mineflayer's own record of the difficulty misreads this packet.
    this.difficulty = null
    bot._client.on('difficulty', ({ difficulty }) => { this.difficulty = DIFFICULTIES[difficulty] ?? difficulty })
    // Not bot.spawnPoint, which is 0 0 0 until the server has told it.
    this.spawn = null
    bot._client.on('spawn_position', packet => {
      const { x, y, z } = (packet.globalPos ?? packet).location
      this.spawn = [x, y, z]
    })
    // Effects are sent again after a portal, and not taken back after a death.
    bot.on('respawn', () => { bot.entity.effects = {} })
    // A respawned player is sent only the metadata that differs from the default, so old flames would stay.
    bot.on('respawn', () => Object.assign(bot.entity.metadata, { [FLAGS]: 0, [AIR]: FULL_AIR }))
    // A late packet about an entity that is gone makes mineflayer invent one, which nothing would remove.
    setInterval(() => {
      for (const [id, entity] of Object.entries(bot.entities)) if (!entity.name) delete bot.entities[id]
    }, 60000)
    const { version } = bot.registry
    this.babyIndex = version['>=']('1.17') ? 16 : version['>=']('1.15') ? 15 : version['>=']('1.14') ? 14 : 12
  }

  state () {
    const { bot } = this
    const { position, metadata } = bot.entity
    const worn = Object.entries(WORN_SLOTS).map(([slot, index]) => [slot, bot.inventory.slots[index]?.name])
    const gear = Object.entries(WORN_SLOTS).map(([slot, index]) => [slot, stackOf(bot, bot.inventory.slots[index])])
    return {
      time: this.clock.time,
      position: position.toArray(),
      health: bot.health,
      food: bot.food ?? 20,
      // Not bot.oxygenLevel, which any entity's metadata overwrites.
      air: Math.max(metadata[AIR] ?? FULL_AIR, 0),
      stacks: bot.inventory.items().map(item => stackOf(bot, item)),
      held: bot.heldItem?.name ?? null,
      worn: Object.fromEntries(worn),
      equipped: { hand: stackOf(bot, bot.heldItem), ...Object.fromEntries(gear) },
      level: bot.experience.level ?? 0,
      effects: this.effects(),
      entities: this.entities(),
      biome: this.chunks.biome(position.floored().toArray()) ?? 'plains',
      dimension: bot.game.dimension ?? 'overworld',
      difficulty: this.difficulty ?? bot.game.difficulty ?? 'normal',
      spawn: this.spawn,
      mode: bot.game.gameMode,
      burning: Boolean(metadata[FLAGS] & 1),
      sleeping: Boolean(bot.isSleeping)
    }
  }

  /** The library calls them FireResistance and the like. */
  effects () {
    const { entity, registry } = this.bot
    const names = Object.keys(entity.effects ?? {}).map(id => registry.effects[id]?.name ?? `unknown_${id}`)
    return names.map(name => name.replace(/(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase())
  }

  entities () {
    const { bot, events } = this
    const distance = entity => entity.position.distanceSquared(bot.entity.position)
    // A picked-up item stays in sight until the inventory shows it.
    return [...new Set([...Object.values(bot.entities), ...events.pickups.map(pickup => pickup.entity)])]
      .filter(entity => entity !== bot.entity && !events.slain.has(entity) && Number.isFinite(distance(entity)))
      .sort((a, b) => distance(a) - distance(b))
      .map(entity => this.describe(entity))
      .filter(Boolean)
      .slice(0, MAX_ENTITIES)
  }

  describe (entity) {
    const { bot } = this
    const seen = { id: entity.id, kind: entity.name, position: entity.position.toArray() }
    const name = playerName(bot, entity)
    if (name || entity.type === 'player') return { ...seen, kind: 'player', name }
    if (entity.name === 'item') return { ...seen, stack: droppedStack(bot, entity) }
    if (!isCreature(entity)) return null
    const { metadata } = entity
    const keys = bot.registry.entitiesByName[entity.name]?.metadataKeys
    const read = (key, olderIndex) => metadata[keys ? keys.indexOf(key) : olderIndex]
    const fleece = entity.name === 'sheep' ? read('wool', this.babyIndex + 1) ?? 0 : 16
    return {
      ...seen,
      name: metadata[NAME] ? plainText(bot, metadata[NAME]) : null,
      tamed: entity.name in TAME_BITS && Boolean(Number(read('flags', this.babyIndex + 1)) & TAME_BITS[entity.name]),
      baby: read('baby', this.babyIndex) === true,
      poised: entity.name in POISE_KEYS
        ? Number(read(POISE_KEYS[entity.name], this.babyIndex)) > 0
        : Boolean(read('living_entity_flags', this.babyIndex - 8) & USING_ITEM),
      profession: entity.name === 'villager' ? read('villager_data', this.babyIndex + 2)?.villagerProfession : null,
      wool: fleece & 16 ? null : `${COLOURS[fleece & 15]}_wool`
    }
  }
}

module.exports = { Senses, WORN_SLOTS, droppedStack, isCreature, plainText, playerName, stackOf }
