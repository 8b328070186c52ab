// Crossing water in a boat. The rider's client moves the boat and tells the server, and mineflayer has no part of that.
const { setTimeout: sleep } = require('node:timers/promises')
const { vector } = require('./aim')
const { Failure, TICK_MS, until } = require('./task')

const ANSWER_MS = 2000
// Vanilla's boat on water: the speed that rowing adds in a tick, and the share that it keeps. That makes 0.4 a tick.
const PUSH = 0.04
const DRAG = 0.9
const TURN = 5 // degrees a tick
const HULL = 0.5625
const BLOW_TICKS = 6
const MOST_BLOWS = 20

const isBoat = entity => /(boat|raft)$/.test(entity.name ?? '')
const wrapped = degrees => ((degrees % 360) + 540) % 360 - 180

async function rideboat (session, task, { start, end, draught }) {
  const { bot } = session
  const [from, to] = [start, end].map(cell => vector(cell).offset(0.5, draught, 0.5))
  const boat = await launch(session, task, from)
  const ride = { aboard: false, putBack: null }
  const onPassengers = ({ entityId, passengers }) => { if (entityId === boat.id) ride.aboard = passengers.includes(bot.entity.id) }
  const onPutBack = packet => { ride.putBack = packet }
  // Mineflayer would stop its physics until a teleport, and vanilla sends none to one who gets out.
  bot.removeAllListeners('mount')
  bot._client.on('set_passengers', onPassengers)
  bot._client.on('vehicle_move', onPutBack)
  try {
    bot.mount(boat)
    if (!await task.answered(() => ride.aboard, ANSWER_MS)) throw new Failure('refused', 'The server did not let the bot into the boat.', boat.name)
    bot.physicsEnabled = false
    await steer(bot, task, boat, ride, to)
  } finally {
    // Also after a cancel, so that no other primitive ever finds the bot in a boat.
    if (ride.aboard) await getOut(bot, boat, ride)
    await breakUp(bot, boat)
    bot.physicsEnabled = true
    bot._client.off('set_passengers', onPassengers)
    bot._client.off('vehicle_move', onPutBack)
  }
}

/** The server traces the aim itself, to the water's surface. */
async function launch ({ bot }, task, at) {
  const { name } = bot.heldItem
  const known = new Set(Object.values(bot.entities))
  const launched = () => Object.values(bot.entities).find(entity => !known.has(entity) && isBoat(entity) && entity.position.distanceTo(at) < 2)
  bot.lookAt(at.floored().offset(0.5, 0.88, 0.5), true)
  await task.tick()
  bot.activateItem()
  bot.usingHeldItem = false
  if (!await until(launched, ANSWER_MS)) throw new Failure('refused', `The server did not let the ${name} be put on the water.`, name)
  return launched()
}

async function steer (bot, task, boat, ride, to) {
  let yaw = wrapped(180 - boat.yaw * 180 / Math.PI)
  let speed = 0
  const { position } = boat
  position.y = to.y
  for (let due = performance.now(); ; due = Math.max(due, performance.now() - 4 * TICK_MS) + TICK_MS) {
    await task.sleep(due - performance.now())
    if (ride.putBack) position.update(ride.putBack)
    if (ride.putBack || !ride.aboard) throw new Failure('blocked', `The boat was stopped at ${position.floored()}.`, boat.name)
    const way = to.minus(position)
    const left = Math.hypot(way.x, way.z)
    if (left < 0.2) return
    const off = wrapped(Math.atan2(-way.x, way.z) * 180 / Math.PI - yaw)
    const rowing = Math.abs(off) <= TURN && left > speed * DRAG / (1 - DRAG) // or it glides the rest of the way
    yaw = wrapped(yaw + Math.max(-TURN, Math.min(TURN, off)))
    speed = speed * DRAG + (rowing ? PUSH : 0)
    position.translate(way.x / left * Math.min(speed, left), 0, way.z / left * Math.min(speed, left))
    // Mineflayer reports this position too. Of a rider's, a server takes only the direction of view.
    bot.entity.position.update(position.offset(0, -0.4, 0))
    bot._client.write('steer_boat', { leftPaddle: rowing || off > TURN, rightPaddle: rowing || off < -TURN })
    bot._client.write('vehicle_move', { x: position.x, y: position.y, z: position.z, yaw, pitch: 0, onGround: false })
  }
}

/** By sneaking, for which mineflayer's own dismount sends a jump. In open water a rider is left standing on the boat. */
async function getOut (bot, boat, ride) {
  const sneak = shift => bot.supportFeature('newPlayerInputPacket')
    ? bot._client.write('player_input', { inputs: { shift } })
    : bot._client.write('steer_vehicle', { sideways: 0, forward: 0, jump: shift ? 2 : 0 })
  bot._client.write('steer_boat', { leftPaddle: false, rightPaddle: false })
  sneak(true)
  await until(() => !ride.aboard, ANSWER_MS)
  sneak(false)
  bot.vehicle = null
  bot.entity.position.update(boat.position.offset(0, HULL, 0))
  bot.entity.velocity.set(0, 0, 0)
}

async function breakUp (bot, boat) {
  for (let blows = 0; blows < MOST_BLOWS && boat.isValid && boat.position.distanceTo(bot.entity.position) < 4; blows++) {
    bot.lookAt(boat.position, true)
    await sleep(BLOW_TICKS * TICK_MS)
    if (boat.isValid) bot.attack(boat)
  }
}

module.exports = { rideboat }
