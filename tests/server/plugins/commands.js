// The commands that set a scene, for the launcher and for operators.
// `vitals` and `protect` are ours; the rest are vanilla's.
const { Vec3 } = require('vec3')
const Arguments = require('../lib/arguments')
const { cellsBetween } = require('../lib/geometry')
const link = require('../lib/link')
const { less, resized } = require('../lib/stacks')
const { plain } = require('../lib/text')

const { Refusal } = link
const MOST_BLOCKS = 32768
const TIMES = { day: 1000, noon: 6000, night: 13000, midnight: 18000 }

module.exports.server = function (serv) {
  const { world, level, states } = serv

  serv.loadBox = async (a, b) => {
    if (a.minus(b).abs().offset(1, 1, 1).volume() > MOST_BLOCKS)
      throw new Refusal(`Too many blocks: the most is ${MOST_BLOCKS}`)
    await world.loadBetween(a, b)
    return [...cellsBetween(a, b)]
  }

  async function fill(a, b, args) {
    const state = args.block()
    const mode = args.left ? args.word(['replace', 'keep', 'hollow', 'outline']) : 'replace'
    const only = mode === 'keep' ? 'air' : args.left && args.block().name
    const isShell = at => ['x', 'y', 'z'].some(axis => at[axis] === a[axis] || at[axis] === b[axis])
    const cells = (await serv.loadBox(a, b)).filter(
      at => (!only || world.get(at).name === only) && (mode !== 'outline' || isShell(at))
    )
    for (const at of cells) serv.saved.chests[at]?.fill(null)
    for (const at of cells) serv.saved.furnaces[at]?.slots.fill(null)
    world.setAll(cells.map(at => [at, mode === 'hollow' && !isShell(at) ? states.AIR : state]))
  }

  const commands = {
    fill: args => fill(args.cell(), args.cell(), args),
    setblock(args) {
      const at = args.cell()
      return fill(at, at, args)
    },
    protect: args => world.protect(args.cell(), args.cell()),

    give(args) {
      const [players, item] = [args.players(), args.item()]
      const count = args.left ? args.number() : 1
      for (const player of players) player.give(resized(item, count))
    },

    clear(args) {
      const players = args.players()
      const name = args.left && args.item().name
      const most = args.left ? args.number() : Infinity
      for (const player of players) {
        let left = most
        player.closeWindow()
        player.slots.forEach((stack, index) => {
          if (!stack || (name && stack.name !== name)) return
          player.slots[index] = less(stack, Math.min(left, stack.count))
          left = Math.max(0, left - stack.count)
        })
      }
    },

    async tp(args) {
      const bodies = args.left === 1 || args.left === 3 ? [args.sender].filter(Boolean) : args.entities()
      const position = args.left === 1 ? args.entities()[0]?.position : args.point()
      if (!position) throw new Refusal('No entity was found')
      const turned = args.left ? { yaw: args.number(), pitch: args.number() } : {}
      await world.load(position)
      for (const body of bodies) {
        body.wake?.()
        Object.assign(body, turned, { position })
        body.teleport?.(position)
      }
    },

    async summon(args) {
      const kind = args.known({ ...serv.rules.mobs, item: true }, 'mob')
      const position = args.left ? args.point() : args.origin
      const traits = args.traits()
      await world.load(position)
      if (kind !== 'item') return serv.spawnMob(kind, position, traits)
      if (!traits.item) throw new Refusal('An item needs {Item:{id:"NAME"}}')
      serv.dropItem(position, traits.item, { velocity: new Vec3(0, 0, 0), delay: 0 })
    },

    kill: args => (args.left ? args.entities() : args.players()).forEach(serv.kill),
    damage(args) {
      const [bodies, amount] = [args.entities(), args.number()]
      for (const body of bodies) serv.hurt(body, amount, 'generic')
    },
    kick(args) {
      const [players, reason] = [args.players(), args.rest()]
      for (const player of players) player.kick(reason || 'multiplayer.disconnect.kicked')
    },

    vitals(args) {
      const [players, health, food] = [args.players(), args.number(), args.number()]
      for (const player of players) {
        if (health <= 0) serv.kill(player)
        else Object.assign(player, { health, food, saturation: 0, exhaustion: 0 })
      }
    },

    xp(args) {
      const [, players, level] = [args.word(['set']), args.players(), args.number(), args.word(['levels'])]
      for (const player of players) player.setLevel(level)
    },

    time(args) {
      const from = args.word(['set', 'add']) === 'add' ? level.time : 0
      const word = args.word()
      serv.setTime(from + (TIMES[word] ?? Math.floor(args.number(word))))
    },

    gamemode(args) {
      const creative = args.word(['survival', 'creative']) === 'creative'
      for (const player of args.players()) player.setCreative(creative)
    },

    difficulty(args) {
      level.difficulty = args.word(['peaceful', 'easy', 'normal', 'hard'])
      serv._writeAll('difficulty', { difficulty: level.difficulty, difficultyLocked: false })
    },

    gamerule(args) {
      const name = args.known(level.gamerules, 'game rule')
      level.gamerules[name] =
        typeof level.gamerules[name] === 'number' ? args.number() : args.word(['true', 'false']) === 'true'
      serv.sendTime()
    }
  }
  commands.teleport = commands.tp

  // Commands run in the order given, though some must wait for terrain.
  let queue = Promise.resolve()
  serv.runCommand = (line, sender) => {
    const done = queue.then(async () => {
      const args = new Arguments(serv, line.replace(/^\//, ''), sender)
      await commands[args.known(commands, 'command')](args)
      world.flush()
      for (const player of serv.players) {
        player.sendChanges()
        player.sendVitals()
      }
    })
    queue = done.catch(() => {})
    return done
  }
  link.answer('command', serv.runCommand)
}

module.exports.player = function (player, serv) {
  player.runCommand = line =>
    serv.runCommand(line, player).then(
      () => player.tell(plain('Done')),
      error => {
        if (!(error instanceof Refusal)) throw error
        player.tell(plain(error.message))
      }
    )
}
