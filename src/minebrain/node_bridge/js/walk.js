// Following the cells that Python planned. Nothing here digs or places.
const { Movements, goals } = require('mineflayer-pathfinder')
const { Vec3 } = require('vec3')
const { Failure, TICK_MS } = require('./task')

const STALL_TICKS = 30
const DETOURS = 2
const DETOUR_MS = 5000
const SPRINT_FOOD = 7
const LOOKAHEAD = 0.2

function fullCube (bot, at) {
  const shapes = bot.blockAt(at, false)?.shapes
  return shapes?.length === 1 && shapes[0].join() === '0,0,0,1,1,1'
}

function filledPart (bot, cell) {
  return [cell, cell.offset(0, 1, 0)].find(at => fullCube(bot, at))
}

function goesStraightOn (before, cell, after) {
  if (!after || cell.y < before.y || after.y < cell.y) return false
  const level = cell.x !== before.x || cell.z !== before.z
  return level && after.x - cell.x === cell.x - before.x && after.z - cell.z === cell.z - before.z
}

class Follower {
  constructor (bot, legs, cells, sneaking = false) {
    this.sneaking = sneaking
    this.bot = bot
    this.legs = legs
    this.cells = [legs.cell(), ...cells]
    bot.setControlState('sneak', sneaking) // it may have been holding on to a ladder
    this.resume(1)
  }

  resume (index) {
    this.index = this.farthest = index
    this.nearest = Infinity
    this.stalled = 0
  }

  get straight () {
    const { cells, index } = this
    return goesStraightOn(cells[index - 1], cells[index], cells[index + 1])
  }

  reached () {
    const { legs } = this
    const cell = this.cells[this.index]
    const above = this.bot.entity.position.y - legs.heightOf(cell)
    if (legs.wayTo(cell).norm() > (this.straight ? 0.35 : 0.15)) return false
    const inRow = this.bot.entity.position.y < cell.y + 0.7
    // Inside scaffolding, feet that are a hair short of the floor slide down again.
    if (legs.climbing && legs.floorOf(cell) !== null) return above > -0.001 && inRow
    if (legs.swimming || legs.climbing) return above > -0.15 && inRow
    const dropping = cell.y < this.cells[this.index - 1].y
    return above > -0.6 && (dropping ? legs.cell().y === cell.y && legs.supported : above < 1.3)
  }

  /** Where to steer. In water that is a point just ahead on the line to the cell, which holds it against a current. */
  aim () {
    const { legs, cells, index } = this
    const [before, cell] = [cells[index - 1], cells[index]]
    const ahead = new Vec3(cell.x - before.x, 0, cell.z - before.z).unit()
    const beyond = legs.swimming ? Math.max(legs.wayTo(cell).dot(ahead) - LOOKAHEAD, 0) : 0
    return { spot: cell.minus(ahead.scaled(beyond)), beyond: beyond + (this.straight ? 1 : 0) }
  }

  /** One tick. Returns "arrived" or "stuck" at the end. */
  step () {
    const { bot, legs, cells } = this
    while (this.index < cells.length && this.reached()) this.index++
    if (this.index >= cells.length) return 'arrived'
    if (this.strayed() && !this.rejoin()) return 'stuck'
    const cell = cells[this.index]
    const filled = filledPart(bot, cell)
    if (filled) {
      const { name } = bot.blockAt(filled)
      throw new Failure('blocked', `The way is blocked by ${name} at ${filled}.`, name)
    }
    if (!this.makesHeadway(cell)) return 'stuck'

    const { position, onGround, isCollidedHorizontally } = bot.entity
    const distance = legs.wayTo(cell).norm()
    const height = legs.heightOf(cell)
    const rise = height - position.y
    legs.sinkingTo = distance <= 0.3 && cell.y < cells[this.index - 1].y ? cell.y : Infinity
    const sprint = bot.food >= SPRINT_FOOD && !this.sneaking && !legs.swimming && Math.abs(rise) < 0.6
    // An edge is left slowly, since little can be braked in the air.
    const limit = rise < -0.6 && distance < 0.7 ? 0.15 : Infinity
    const { spot, beyond } = this.aim()
    legs.steer(spot, { beyond, sprint, limit })
    const snagged = isCollidedHorizontally && this.stalled > 4 && rise > -0.6
    // A move goes across first, and then down.
    const level = distance > 0.3 ? Math.max(height, legs.heightOf(cells[this.index - 1])) : height
    if (legs.swimming || legs.climbing) legs.riseTo(level)
    if (!legs.swimming) legs.jump(onGround && ((rise > 0.6 && distance <= 1.2) || snagged))
  }

  /** After a blow, or when the server has put the bot back. */
  strayed () {
    const { legs } = this
    const cell = this.cells[this.index]
    const fell = this.bot.entity.onGround && !legs.swimming && cell.y - this.bot.entity.position.y > 1.6
    return fell || (legs.supported && legs.wayTo(cell).norm() > 2.2)
  }

  rejoin () {
    const here = this.legs.cell()
    const index = this.cells.findIndex(cell => cell.x === here.x && cell.z === here.z && Math.abs(cell.y - here.y) <= 1)
    if (index >= 0) this.index = Math.min(index + 1, this.cells.length - 1)
    return index >= 0
  }

  makesHeadway (cell) {
    const distance = this.bot.entity.position.distanceTo(cell.offset(0.5, 0, 0.5))
    if (this.index > this.farthest || (this.index === this.farthest && distance < this.nearest - 0.05)) {
      this.farthest = this.index
      this.nearest = distance
      this.stalled = 0
    }
    return ++this.stalled < STALL_TICKS * (this.legs.swimming ? 2 : 1)
  }
}

function carefulMovements (bot) {
  const movements = Object.assign(new Movements(bot), {
    canDig: false, allow1by1towers: false, allowParkour: false, allowSprinting: false, scafoldingBlocks: [], maxDropDown: 3
  })
  for (const name of ['cactus', 'magma_block', 'sweet_berry_bush', 'powder_snow', 'soul_fire']) {
    if (bot.registry.blocksByName[name]) movements.blocksToAvoid.add(bot.registry.blocksByName[name].id)
  }
  return movements
}

/** Lets mineflayer-pathfinder find a short way to a cell. Arrival is judged here: its own word can be false. */
async function detour ({ bot, legs }, task, cell) {
  const { pathfinder } = bot
  Object.assign(pathfinder, { thinkTimeout: 1000, tickTimeout: 20, searchRadius: 12 })
  pathfinder.setMovements(carefulMovements(bot))
  let hopeless = false
  const onUpdate = ({ status }) => { hopeless ||= status === 'noPath' || status === 'timeout' }
  bot.on('path_update', onUpdate)
  try {
    pathfinder.setGoal(new goals.GoalBlock(cell.x, cell.y, cell.z))
    const there = () => legs.cell().equals(cell) && legs.supported
    await task.until(() => hopeless || there(), DETOUR_MS)
    return there()
  } finally {
    bot.off('path_update', onUpdate)
    pathfinder.setGoal(null)
  }
}

async function walk (session, task, { path, sneaking }) {
  const { bot, legs } = session
  const follower = new Follower(bot, legs, path.map(([x, y, z]) => new Vec3(x, y, z)), sneaking)
  const { cells } = follower
  legs.steered = true
  try {
    for (let detours = 0; await task.eachTick(() => follower.step()) === 'stuck'; detours++) {
      // Pressed against a fence or a door, the bot is inside its cell, from where the pathfinder sees no obstacle.
      const behind = cells[follower.index - 1]
      if (behind.y === legs.cell().y && legs.wayTo(behind).norm() < 1.5) await legs.centre(task, behind)
      const stuckAt = legs.cell()
      const index = Math.min(follower.index + 1, cells.length - 1)
      if (detours === DETOURS || !await detour(session, task, cells[index])) {
        throw new Failure('blocked', `The bot made no headway at ${stuckAt}, on the way to ${cells[follower.index]}.`)
      }
      follower.resume(index + 1)
    }
  } catch (error) {
    legs.rest()
    if (error instanceof Failure && !task.signal.aborted) await legs.centre(task)
    throw error
  }
  const last = cells.at(-1)
  legs.rest()
  legs.depth = last.y
  if (!await legs.centre(task, last) && legs.wayTo(last).norm() > 0.5) {
    throw new Failure('blocked', `The bot was pushed away from ${last}.`)
  }
}

async function wait (session, task, { ticks }) {
  await task.sleep(ticks * TICK_MS + 1)
}

module.exports = { Follower, walk, wait }
