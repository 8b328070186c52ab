// Moving the body one tick at a time, and keeping it afloat meanwhile.
const { Vec3 } = require('vec3')

// What a held key adds to the speed, in blocks a tick.
const GROUND_PUSH = 0.098
const AIR_PUSH = 0.0196
const ICE_PUSH = 0.022
const SPRINT = 1.3
const DIVE = 0.04
const CLIMB = 0.1176
const FLYING = 2 // a bit of a player's abilities
const GRID = 2 ** 24
const WET = new Set(['water', 'lava', 'bubble_column', 'kelp', 'kelp_plant', 'seagrass', 'tall_seagrass'])
const CLIMBABLE = /^(ladder|vine|scaffolding|(weeping|twisting|cave)_vines(_plant)?)$/
// As in world/collision.py: the gap beside a body in the middle of a cell, and the lowest block that it is not inside.
const MARGIN = 0.2
const KNEE = 0.8

/**
 * Mineflayer's physics knows only some of what is climbed, and takes scaffolding for solid. In the game that bears
 * only a body that is above it and not on its way down.
 */
function teachClimbing (bot, legs) {
  const { simulatePlayer } = bot.physics
  bot.physics.simulatePlayer = (player, world) => {
    const feet = player.pos.y
    const getBlock = at => {
      const block = world.getBlock(at)
      if (!block || !isClimbable(at => world.getBlock(at), block)) return block
      const passed = block.name === 'scaffolding' && (feet < block.position.y + 1 - 1e-5 || legs.sinkingTo <= block.position.y)
      return Object.assign(Object.create(block), { type: bot.registry.blocksByName.ladder.id, shapes: passed ? [] : block.shapes })
    }
    return simulatePlayer(player, { getBlock })
  }
}

/** An open trapdoor is too, where it continues a ladder. */
function isClimbable (blockAt, block) {
  if (!block.name.endsWith('_trapdoor')) return CLIMBABLE.test(block.name)
  const { open, facing } = block.getProperties()
  const below = blockAt(block.position.offset(0, -1, 0))
  return open && below?.name === 'ladder' && below.getProperties().facing === facing
}

/**
 * Mineflayer's physics can round a body a hair into the wall that it touches, and then walks on through, while the
 * server sends it back at every step. With sizes and positions on a binary grid, touching is exact.
 */
function keepOutOfWalls (bot) {
  const { physics } = bot
  physics.playerHalfWidth = Math.ceil(physics.playerHalfWidth * GRID) / GRID
  physics.playerHeight = Math.ceil(physics.playerHeight * GRID) / GRID
  bot.on('physicsTick', () => {
    const { position } = bot.entity
    for (const axis of ['x', 'y', 'z']) position[axis] = Math.round(position[axis] * GRID) / GRID
  })
}

class Legs {
  constructor (bot) {
    this.bot = bot
    keepOutOfWalls(bot)
    teachClimbing(bot, this)
    this.steered = false
    // The row of the cell that is being climbed down to.
    this.sinkingTo = Infinity
    // The height to keep in water. Without one, the bot rises to the surface.
    this.depth = null
    this.flying = false
    this.gravity = bot.physics.gravity
    bot.on('physicsTick', () => this.flying ? this.hover() : this.steered || this.keepUp())
    bot.on('respawn', () => this.setFlying(false))
  }

  setFlying (flying) {
    if (flying === this.flying) return
    this.flying = flying
    this.bot.physics.gravity = flying ? 0 : this.gravity
    this.bot._client.write('abilities', { flags: flying ? FLYING : 0 })
  }

  /** A server kicks one who hovers without the right to. */
  hover () {
    if (this.bot.game.gameMode !== 'creative') this.setFlying(false)
    else if (!this.steered) this.bot.entity.velocity.set(0, 0, 0)
  }

  async land (task) {
    if (!this.flying) return
    this.setFlying(false)
    await task.tick()
    await task.eachTick(() => this.supported)
  }

  cell () {
    return this.bot.entity.position.offset(0, 0.2, 0).floored()
  }

  wet (at) {
    const block = this.bot.blockAt(at, false)
    return Boolean(block && (WET.has(block.name) || block.isWaterlogged))
  }

  solid (at) {
    return this.bot.blockAt(at, false)?.boundingBox === 'block'
  }

  /** The height of feet that stand in a cell, or null if there is no ground for them. */
  floorOf (cell) {
    const [own, below] = [cell, cell.offset(0, -1, 0)].map(at => {
      const shapes = this.bot.blockAt(at, false)?.shapes ?? []
      const central = shapes.filter(([x0, , z0, x1, , z1]) => Math.min(x1, z1) > MARGIN && Math.max(x0, z0) < 1 - MARGIN)
      return Math.max(0, ...central.map(shape => shape[4]))
    })
    if (own > 0 && own < KNEE) return cell.y + Math.max(own, below - 1)
    return below >= KNEE ? cell.y - 1 + below : null
  }

  heightOf (cell) {
    return this.floorOf(cell) ?? cell.y
  }

  climbs (at) {
    const block = this.bot.blockAt(at, false)
    return Boolean(block && isClimbable(at => this.bot.blockAt(at, false), block))
  }

  /** What a held key adds to the speed. */
  get push () {
    const { position, onGround } = this.bot.entity
    if (!onGround || this.swimming) return AIR_PUSH
    return /^(\w+_)?ice$/.test(this.bot.blockAt(position.offset(0, -1, 0), false)?.name) ? ICE_PUSH : GROUND_PUSH
  }

  get swimming () {
    return Boolean(this.bot.entity.isInWater || this.bot.entity.isInLava)
  }

  get climbing () {
    return this.climbs(this.bot.entity.position)
  }

  get supported () {
    return this.flying || this.bot.entity.onGround || this.swimming || this.climbing
  }

  rest () {
    this.bot.clearControlStates()
    this.steered = false
    this.depth = null
    this.sinkingTo = Infinity
  }

  keepUp () {
    const { bot } = this
    const cell = this.cell()
    const submerged = this.wet(cell.offset(0, 1, 0))
    const height = this.depth ?? (submerged ? cell.y + 1 : cell.y)
    const canStand = height === cell.y && this.floorOf(cell) !== null
    this.jump(this.swimming && this.wet(cell) && !canStand && this.sinksBelow(height + 0.25))
    bot.setControlState('sneak', this.climbing && !bot.entity.onGround && this.floorOf(cell) === null)
  }

  sinksBelow (height) {
    const { position, velocity } = this.bot.entity
    return position.y + 3 * velocity.y < height
  }

  jump (pressed) {
    this.bot.setControlState('jump', pressed)
  }

  /** Swims or climbs towards the height of a cell. Mineflayer's physics has no diving, nor a climb without a wall. */
  riseTo (y) {
    const { position, velocity } = this.bot.entity
    if (this.swimming) {
      this.jump(this.sinksBelow(y + 0.1))
      if (!this.sinksBelow(y + 0.7)) velocity.y -= DIVE
    } else if (position.y < y + 0.05 && !(this.bot.entity.onGround && position.y >= y)) {
      velocity.y = CLIMB
    }
  }

  /** The level way from the feet to the middle of a cell. */
  wayTo (cell) {
    const { position } = this.bot.entity
    return new Vec3(cell.x + 0.5 - position.x, 0, cell.z + 0.5 - position.z)
  }

  /** One tick towards the middle of a cell, no faster than lets the bot stop `beyond` it. */
  steer (cell, { beyond = 0, sprint = false, limit = Infinity } = {}) {
    const { bot } = this
    const { velocity } = bot.entity
    const way = this.wayTo(cell)
    const distance = way.norm()
    const walkingPush = this.push
    const room = distance + beyond
    const speed = Math.min(room, Math.sqrt(1.5 * walkingPush * (sprint ? SPRINT : 1) * room), limit)
    const change = way.scaled(distance ? speed / distance : 0).minus(new Vec3(velocity.x, 0, velocity.z))
    const forward = change.dot(way) > 0
    const pressed = change.norm() >= walkingPush
    if (pressed) {
      const facing = forward ? change : change.scaled(-1)
      bot.look(Math.atan2(-facing.x, -facing.z), 0, true)
    } else {
      // Less than a key would give: what a player gets by tapping it, without the overshoot.
      velocity.add(change)
    }
    bot.setControlState('forward', pressed && forward)
    bot.setControlState('back', pressed && !forward)
    bot.setControlState('sprint', sprint && pressed && forward)
  }

  /** Whether the bot came to rest in the middle of the cell within two seconds. */
  async centre (task, cell = this.cell()) {
    const { bot } = this
    const speed = () => Math.hypot(bot.entity.velocity.x, bot.entity.velocity.z)
    const there = () => this.wayTo(cell).norm() < 0.03 && speed() < 0.04 && this.supported
    let ticks = 0
    if (!there()) {
      await task.eachTick(() => {
        if (there() || ++ticks > 40) return true
        this.steer(cell)
      })
    }
    for (const key of ['forward', 'back', 'sprint']) bot.setControlState(key, false)
    if (!there()) return false
    bot.entity.velocity.x = bot.entity.velocity.z = 0
    return true
  }
}

module.exports = { Legs }
