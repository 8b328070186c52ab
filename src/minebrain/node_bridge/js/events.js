// What happens between polls, in the shape of Python's events.
const { droppedStack, plainText, playerName } = require('./senses')
const { countItems } = require('./windows')

const MAX_PENDING = 1000
const PICKUP_MS = 150
const NAMING_MS = 1000
const BLAME_MS = 500

class Events {
  constructor (bot) {
    this.bot = bot
    this.queue = []
    this.slain = new WeakSet()
    this.pickups = []
    this.beforePickups = {}
    this.lastGain = null
    this.deathCause = null
    this.feelHarm()
    bot._client.on('collect', packet => this.collect(packet))
    bot.on('physicsTick', () => this.settlePickups())
    bot.on('entityDead', entity => {
      if (!entity.name || playerName(bot, entity) || this.slain.has(entity)) return
      this.slain.add(entity)
      this.push({ type: 'slain', entity: entity.id, kind: entity.name })
    })
  }

  push (event) {
    if (this.queue.push(event) > MAX_PENDING) this.queue.shift()
  }

  drain () {
    this.settlePickups()
    return this.queue.splice(0)
  }

  feelHarm () {
    const { bot } = this
    let health = null
    let hurt = null
    let attacker = null
    // The packet that names the attacker may come before or after the one that lowers health.
    const blame = () => {
      if (hurt && attacker && Math.abs(hurt.at - attacker.at) < BLAME_MS) hurt.by ??= attacker.id
    }
    bot.on('health', () => {
      if (bot.health < health) this.push(hurt = { type: 'hurt', by: null, at: performance.now() })
      blame()
      health = bot.health
    })
    bot.on('entityHurt', (entity, source) => {
      if (entity === bot.entity && source) attacker = { id: source.id, at: performance.now() }
      blame()
    })
    for (const name of ['death_combat_event', 'combat_event']) {
      bot._client.on(name, ({ message }) => { if (message) this.deathCause = plainText(bot, message) })
    }
  }

  died (at) {
    const cause = this.deathCause?.replace(`${this.bot.username} `, '') || 'died'
    this.deathCause = null
    this.push({ type: 'death', at, cause })
  }

  collect ({ collectedEntityId, collectorEntityId, pickupItemCount }) {
    const { bot } = this
    const entity = bot.entities[collectedEntityId]
    if (entity?.name !== 'item') return
    const stack = droppedStack(bot, entity)
    if (stack && pickupItemCount > 0) stack[1] = pickupItemCount
    if (collectorEntityId === bot.entity.id) {
      this.pickups.push({ entity, stack, at: performance.now() })
      return
    }
    const player = playerName(bot, bot.entities[collectorEntityId])
    if (player && stack) this.push({ type: 'collected', stack, player })
  }

  /** A pickup is told once the inventory shows it, which is also how an item of unknown kind gets its name. */
  settlePickups () {
    const { pickups } = this
    const now = performance.now()
    const held = countItems(this.bot.inventory.items())
    const gained = { ...held }
    for (const name in gained) gained[name] -= this.beforePickups[name] ?? 0
    const stacks = pickups.map(pickup => pickup.stack).filter(Boolean)
    for (const [name, count] of stacks) gained[name] = (gained[name] ?? 0) - count
    const unexplained = Object.entries(gained).filter(([, count]) => count > 0)
    if (unexplained.length) this.lastGain = { stacks: unexplained, at: now }
    if (stacks.length < pickups.length) {
      // The inventory may show it before the packet that tells of the pickup, or after.
      const named = this.lastGain?.at > pickups[0].at - NAMING_MS
      if (now - pickups[0].at < (named ? PICKUP_MS : NAMING_MS)) return
      if (named) stacks.push(...this.lastGain.stacks)
      this.lastGain = null
    } else if (stacks.some(([name]) => gained[name] < 0) && now - pickups[0].at < PICKUP_MS) {
      return
    }
    for (const stack of stacks) this.push({ type: 'collected', stack, player: null })
    this.pickups = []
    this.beforePickups = held
  }
}

module.exports = { Events }
