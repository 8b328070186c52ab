// Makes moves with the product's own walker in prismarine-physics, with no server and no clock.
// Each line in is a trial: a box of blocks, and a path through it. Each line out is null, or what went wrong.
const { EventEmitter } = require('node:events')
const readline = require('node:readline')
const { Physics, PlayerState } = require('prismarine-physics')
const { Vec3 } = require('vec3')
const { Legs } = require('../../src/minebrain/node_bridge/js/legs')
const { Follower } = require('../../src/minebrain/node_bridge/js/walk')

const version = process.argv[2]
const registry = require('prismarine-registry')(version)
const Block = require('prismarine-block')(registry)

const KEYS = ['forward', 'back', 'left', 'right', 'jump', 'sprint', 'sneak']
const MOST_TICKS = 200
const RESTING_TICKS = 10
const kinds = new Map()

function kindOf([name, properties]) {
  const key = name + JSON.stringify(properties)
  if (!kinds.has(key)) {
    const { minStateId, maxStateId } = registry.blocksByName[name]
    for (let id = minStateId; id <= maxStateId && !kinds.has(key); id++) {
      const block = Block.fromStateId(id, 0)
      const own = block.getProperties()
      if (Object.entries(properties).every(([name, value]) => String(own[name]) === value)) kinds.set(key, block)
    }
  }
  return kinds.get(key)
}

function worldOf({ palette, blocks }) {
  const cells = new Map(blocks.map(([x, y, z, index]) => [`${x},${y},${z}`, kindOf(palette[index])]))
  const air = kindOf(['air', {}])
  return {
    getBlock(at) {
      const position = at.floored()
      return Object.assign(Object.create(cells.get(`${position.x},${position.y},${position.z}`) ?? air), { position })
    }
  }
}

function botIn(world, position) {
  const keys = Object.fromEntries(KEYS.map(key => [key, false]))
  const bot = Object.assign(new EventEmitter(), {
    version,
    registry,
    food: 20,
    jumpTicks: 0,
    inventory: { slots: [] },
    entity: { position, velocity: new Vec3(0, 0, 0), yaw: 0, pitch: 0, effects: {}, onGround: false },
    physics: Physics(registry, world),
    blockAt: at => world.getBlock(at),
    look: yaw => (bot.entity.yaw = yaw),
    setControlState(key, pressed) {
      if (key === 'jump' && pressed && !keys.jump) bot.jumpQueued = true
      keys[key] = pressed
    },
    clearControlStates: () => KEYS.forEach(key => (keys[key] = false)),
    tick() {
      bot.physics.simulatePlayer(new PlayerState(bot, keys), world).apply(bot)
      bot.emit('physicsTick')
    }
  })
  return bot
}

function attempt(trial) {
  const [start, ...path] = trial.path.map(cell => new Vec3(...cell))
  const last = path.at(-1)
  const bot = botIn(worldOf(trial), new Vec3(start.x + 0.5, trial.height, start.z + 0.5))
  const legs = new Legs(bot)
  let fallen = 0
  let fault = null
  const tick = () => {
    const before = bot.entity.position.y
    bot.tick()
    const { position, onGround } = bot.entity
    fallen = legs.wet(position) || legs.climbing ? 0 : fallen + Math.max(before - position.y, 0)
    if (!onGround) return
    if (fallen > 3.001) fault = `fell ${fallen.toFixed(2)}`
    if (fallen > 0.501 && bot.blockAt(position.offset(0, -0.2, 0)).name === 'farmland') fault = 'trampled farmland'
    fallen = 0
  }
  legs.depth = start.y
  legs.keepUp()
  for (let ticks = 0; ticks < 3; ticks++) tick()
  if (!legs.cell().equals(start)) return `could not stay at the start: ${bot.entity.position}`
  const follower = new Follower(bot, legs, path)
  legs.steered = true
  let state
  for (let ticks = 0; ticks < MOST_TICKS * path.length && !(state = follower.step()); ticks++) tick()
  if (state !== 'arrived') return `stuck at ${bot.entity.position}`
  legs.rest()
  legs.depth = last.y
  for (let ticks = 0; ticks < RESTING_TICKS || (ticks < 40 && !legs.supported); ticks++) {
    legs.steer(last)
    tick()
  }
  return legs.cell().equals(last) ? fault : `ended at ${bot.entity.position}`
}

readline.createInterface({ input: process.stdin }).on('line', line => {
  try {
    console.log(JSON.stringify(attempt(JSON.parse(line))))
  } catch (error) {
    console.log(JSON.stringify(error.kind ? error.message : error.stack))
  }
})
