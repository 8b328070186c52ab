// Moving the body one tick at a time, and keeping it afloat meanwhile.
const { Vec3 } = require('vec3')

// What a held key adds to the speed, in blocks a tick.
const GROUND_PUSH = 0.098
const AIR_PUSH = 0.0196
const SPRINT = 1.3
const DIVE = 0.04
const CLIMB = 0.1176
const GRID = 2 ** 24
const WET = new Set(['water', 'lava', 'bubble_column', 'kelp', 'kelp_plant', 'seagrass', 'tall_seagrass'])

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
    this.steered = false
    // The height to keep in water. Without one, the bot rises to the surface.
    this.depth = null
    bot.on('physicsTick', () => this.steered || this.keepUp())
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

  get swimming () {
    return Boolean(this.bot.entity.isInWater || this.bot.entity.isInLava)
  }

  get climbing () {
    return /^(ladder|vine|scaffolding)$/.test(this.bot.blockAt(this.bot.entity.position, false)?.name)
  }

  get supported () {
    return this.bot.entity.onGround || this.swimming || this.climbing
  }

  rest () {
    this.bot.clearControlStates()
    this.steered = false
    this.depth = null
  }

  keepUp () {
    const { bot } = this
    const cell = this.cell()
    const submerged = this.wet(cell.offset(0, 1, 0))
    const height = this.depth ?? (submerged ? cell.y + 1 : cell.y)
    const canStand = height === cell.y && this.solid(cell.offset(0, -1, 0))
    this.jump(this.swimming && this.wet(cell) && !canStand && this.sinksBelow(height + 0.25))
    bot.setControlState('sneak', this.climbing && !bot.entity.onGround)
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
    const { velocity, onGround } = bot.entity
    const way = this.wayTo(cell)
    const distance = way.norm()
    const walkingPush = onGround && !this.swimming ? GROUND_PUSH : AIR_PUSH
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
