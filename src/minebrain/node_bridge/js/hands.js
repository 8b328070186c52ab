// Digging, placing, using and striking. Each effect is confirmed from what the server says.
const { Vec3 } = require('vec3')
const { FACES, faceNumber, rightClick, vector } = require('./aim')
const { ignored } = require('./refusals')
const { isCreature } = require('./senses')
const { Failure, TICK_MS } = require('./task')
const { countItems } = require('./windows')

const YAWS = { north: 0, west: Math.PI / 2, south: Math.PI, east: -Math.PI / 2 }
const DIG = { start: 0, abort: 1, finish: 2 }
const LEFT_BY_DIGGING = /^(air|cave_air|void_air|water|lava|bubble_column)$/
// Besides creatures, these keep a block out of their cell.
const BULKY = /boat$|raft$|minecart$|^(armor_stand|end_crystal|falling_block|tnt)$/
const ANSWER_MS = 2000
const GRACE_MS = 200
const ATTACK_REACH = 3

function middle (cell) {
  return cell.offset(0.5, 0.5, 0.5)
}

function eyes (bot) {
  return bot.entity.position.offset(0, bot.entity.eyeHeight, 0)
}

/** Gives `work` a growing list of what the server says that the block is. */
async function watching (bot, cell, work) {
  const told = []
  const listener = (before, after) => after?.position.equals(cell) && told.push(after)
  bot.on('blockUpdate', listener)
  try {
    return await work(told)
  } finally {
    bot.off('blockUpdate', listener)
  }
}

/**
 * Not bot.dig, which has wrong times for some blocks, and clears the block itself whatever the server does.
 * `ticks` is indexed by whether the head is under water, then by whether the feet are off the ground.
 */
async function dig (session, task, { at, aim, ticks, falls }) {
  const { bot, legs } = session
  const cell = vector(at)
  const { name } = bot.blockAt(cell)
  legs.depth = legs.cell().y
  await task.until(() => legs.supported, 1000)
  const underfoot = !legs.flying && cell.equals(bot.entity.position.offset(0, -0.01, 0).floored())
  if (underfoot) await legs.centre(task)
  const send = status => bot._client.write('block_dig', { status, location: cell, face: faceNumber(aim), sequence: 0 })
  bot.lookAt(vector(aim.point), true)

  const began = performance.now()
  const wear = () => bot.heldItem?.durabilityUsed
  const wearBefore = wear()
  const stayedGone = await watching(bot, cell, async told => {
    const gone = () => told.some(block => LEFT_BY_DIGGING.test(block.name))
    send(DIG.start)
    try {
      await swing(session, task, ticks, gone)
    } catch (error) {
      send(DIG.abort)
      throw error
    }
    if (gone()) return true
    // Vanilla answers a dig in a protected place at its start, and says nothing at its end.
    const refusedAtStart = told.splice(0).length > 0
    send(DIG.finish)
    // A server that lags has counted fewer ticks, and finishes the dig by itself when it has caught up.
    const patience = refusedAtStart ? ANSWER_MS / 2 : ANSWER_MS + performance.now() - began
    if (session.echoesDigs) await task.answered(() => told.length, patience)
    else await untilDropped(bot, task, cell, told)
    if (told.length) await task.until(gone, GRACE_MS)
    if (gone()) session.echoesDigs = true
    else if (told.length || session.echoesDigs) return false
    else bot._updateBlockState(cell, 0)
    await task.sleep(TICK_MS)
    return falls || bot.blockAt(cell)?.name !== name
  })
  if (!stayedGone) throw ignored(session, { began, allowed: true }, `The server did not let the ${name} at ${cell} be broken.`, name)
  const wears = session.echoesDigs && ticks[0][0] > 0 && bot.heldItem?.maxDurability
  if (wears && !await task.until(() => wear() !== wearBefore, 2 * TICK_MS)) await session.windows.confirm(bot.inventory)
  if (underfoot) {
    legs.depth = null
    await task.tick()
    await task.eachTick(() => legs.supported)
  }
}

async function swing ({ bot, legs }, task, ticks, gone) {
  let swungAt = -Infinity
  for (let progress = 0; progress < 1 && !gone();) {
    const began = performance.now()
    if (began - swungAt > 5 * TICK_MS) {
      swungAt = began
      bot.swingArm()
    }
    const whole = TICK_MS * ticks[Number(legs.wet(eyes(bot)))][Number(!bot.entity.onGround)]
    if (!whole) return
    await task.sleep(Math.min(TICK_MS, (1 - progress) * whole + 1))
    progress += (performance.now() - began) / whole
  }
}

/** A server that does not echo digs speaks only to refuse. A drop shows early that it will not. */
async function untilDropped (bot, task, cell, told) {
  let dropped = false
  const listener = entity => { dropped ||= entity.name === 'item' && entity.position.distanceTo(middle(cell)) < 1.5 }
  bot.on('entitySpawn', listener)
  try {
    await task.until(() => dropped || told.length, 2 * GRACE_MS)
  } finally {
    bot.off('entitySpawn', listener)
  }
}

async function place (session, task, { at, against, point, sneak, looking, upper, solid, allowed, falls }) {
  const { bot, legs, windows } = session
  const cell = vector(at)
  const support = bot.blockAt(vector(against))
  const face = cell.minus(support.position)
  const before = bot.blockAt(cell).stateId
  const { name, count } = bot.heldItem
  const pillar = solid && !legs.flying && cell.equals(legs.cell())
  const began = performance.now()
  if (solid) requireVacant(session, cell)
  legs.depth = legs.cell().y
  const way = legs.wayTo(cell)
  if (solid && Math.max(Math.abs(way.x), Math.abs(way.z)) < 0.85) await legs.centre(task)
  bot.lookAt(vector(point), true)
  if (looking) bot.look(YAWS[looking], bot.entity.pitch, true)
  await (pillar ? leap(session, task, cell) : task.tick())

  const placed = () => bot.blockAt(cell)?.stateId !== before && !LEFT_BY_DIGGING.test(bot.blockAt(cell)?.name)
  const spent = () => bot.game.gameMode === 'creative' ? placed() : (bot.heldItem?.count ?? 0) < count
  // If the answer is late, the bot must not fall back into the cell that the server has filled.
  const hover = () => {
    const { position, velocity } = bot.entity
    if (!placed() && position.y + velocity.y < cell.y + 1.01) velocity.y = 0
  }
  if (pillar) bot.on('physicsTick', hover)
  try {
    await watching(bot, cell, async told => {
      bot.setControlState('sneak', sneak)
      await bot._genericPlace(support, face, { forceLook: 'ignore', swingArm: 'right', half: upper ? 'top' : 'bottom' })
      bot.setControlState('sneak', false)
      if (await task.answered(() => told.length, ANSWER_MS)) await task.until(placed, GRACE_MS)
    })
  } finally {
    bot.off('physicsTick', hover)
  }
  const inOwnWay = solid && occupies(bot.entity, cell)
  if (bot.currentWindow) await windows.close(bot.currentWindow)
  if (!await task.until(() => !placed() || spent(), GRACE_MS)) await windows.confirm(bot.inventory)
  if (pillar) {
    legs.rest()
    await task.eachTick(() => legs.supported)
  }
  // Sand may have fallen from its cell already.
  if (placed() || (falls && spent())) return
  if (solid) requireVacant(session, cell)
  if (inOwnWay && !pillar) throw new Failure('blocked', `The bot itself is at ${cell}.`, name)
  throw ignored(session, { began, allowed }, `The server did not let the ${name} be placed at ${cell}.`, name)
}

function requireVacant ({ bot, events }, cell) {
  const occupant = Object.values(bot.entities).find(entity => entity !== bot.entity && !events.slain.has(entity) && occupies(entity, cell))
  if (occupant) throw new Failure('blocked', `A ${occupant.name} is at ${cell}.`, occupant.name)
}

function occupies (entity, cell) {
  const { x, y, z } = entity.position.minus(middle(cell))
  const beside = Math.max(Math.abs(x), Math.abs(z)) >= 0.49 + entity.width / 2
  return (isCreature(entity) || BULKY.test(entity.name)) && !beside && y < 0.49 && y + entity.height > -0.49
}

async function leap ({ bot, legs }, task, cell) {
  let ticks = 0
  legs.steered = true
  const height = await task.eachTick(() => {
    const { position, velocity } = bot.entity
    if (position.y > cell.y + 1.01) return 'enough'
    legs.jump(legs.supported)
    // The hop with which a swimmer leaves the water.
    if (legs.swimming && position.y > cell.y + 0.3) velocity.y = 0.3
    return ++ticks > 40 && 'too low'
  })
  legs.jump(false)
  if (height === 'too low') throw new Failure('blocked', `There is no room to jump at ${cell}.`)
}

function target (bot, id, height) {
  const entity = bot.entities[id]
  if (!entity?.name) throw new Failure('not_found', 'The creature is gone.')
  const { x, y, z } = eyes(bot).minus(entity.position)
  const half = (entity.width ?? 0.6) / 2
  const gap = Math.hypot(Math.max(Math.abs(x) - half, 0), Math.max(y - entity.height, -y, 0), Math.max(Math.abs(z) - half, 0))
  if (gap > ATTACK_REACH) throw new Failure('out_of_reach', `The ${entity.name} is out of reach.`, entity.name)
  bot.lookAt(entity.position.offset(0, height ?? entity.height / 2, 0), true)
  return entity
}

async function use (session, task, { at, aim, entity: id, height, allowed, sneaking }) {
  const { bot, windows } = session
  const began = performance.now()
  const cell = at && vector(at)
  const entity = id === null ? null : target(bot, id, height)
  const held = bot.heldItem?.name
  const scene = () => JSON.stringify([
    cell && bot.blockAt(cell)?.stateId, entity?.metadata, countItems(bot.inventory.items()), bot.isSleeping, !bot.currentWindow
  ])
  const before = scene()
  if (entity) {
    bot.lookAt(entity.position.offset(0, 1, 0), true)
    await bot.activateEntity(entity)
  } else if (cell && /^(flint_and_steel|fire_charge)$/.test(held) && !session.legs.solid(cell)) {
    const { point, face } = visibleWall(session, cell)
    bot.lookAt(point, true)
    await task.tick()
    await bot._genericPlace(bot.blockAt(cell.plus(face)), face.scaled(-1), { forceLook: 'ignore', swingArm: 'right' })
  } else if (cell && !(/(^|water_|lava_)bucket$|^glass_bottle$/.test(held) && !session.legs.solid(cell))) {
    await rightClick(bot, task, cell, aim, sneaking)
  } else {
    // The server traces a bucket's aim itself, from where the bot looks.
    if (cell) bot.lookAt(/^(bucket|glass_bottle)$/.test(held) ? scoopingPoint(bot, cell, aim) : visibleWall(session, cell).point, true)
    await task.tick()
    bot.activateItem()
  }
  if (!await task.answered(() => scene() !== before, ANSWER_MS)) {
    const name = entity?.name ?? (cell && bot.blockAt(cell)?.name)
    throw ignored(session, { began, allowed }, `Using ${held ?? 'a bare hand'} on ${name ?? 'nothing'} did nothing.`, name)
  }
  await task.sleep(2 * TICK_MS)
  if (bot.currentWindow) await windows.close(bot.currentWindow)
}

/** Just under the surface; or, where a block hides that, the point that is known to be in sight. */
function scoopingPoint (bot, cell, aim) {
  const point = middle(cell).offset(0, 0.3, 0)
  const hidden = bot.world.raycast(eyes(bot), point.minus(eyes(bot)).normalize(), point.distanceTo(eyes(bot)))
  return hidden ? vector(aim.point) : point
}

/** A point that the bot sees of a solid face that borders on the cell, and the step to that block. */
function visibleWall ({ bot, legs }, cell) {
  const walls = FACES.filter(face => legs.solid(cell.plus(face)))
  for (const shift of [new Vec3(0, 0, 0), ...FACES.map(face => face.scaled(0.35))]) {
    for (const face of walls.filter(wall => !wall.dot(shift))) {
      const point = middle(cell).plus(face.scaled(0.5)).plus(shift)
      const hit = bot.world.raycast(eyes(bot), point.minus(eyes(bot)).normalize(), 6)
      if (hit?.position.equals(cell.plus(face)) && hit.position.plus(FACES[hit.face]).equals(cell)) return { point, face }
    }
  }
  throw new Failure('blocked', `The bot sees no face of a block beside ${cell}.`)
}

async function attack (session, task, { entity, height, ticks }) {
  const { bot, events } = session
  await task.sleep(session.swungAt + ticks * TICK_MS - performance.now())
  if (events.slain.has(bot.entities[entity])) throw new Failure('not_found', 'The creature is dead.')
  bot.attack(target(bot, entity, height))
  session.swungAt = performance.now()
  await task.sleep(2 * TICK_MS)
}

module.exports = { dig, place, use, attack, target }
