// One connection: joining, running one primitive at a time, and reporting.
const { setTimeout: sleep } = require('node:timers/promises')
const mineflayer = require('mineflayer')
const { pathfinder } = require('mineflayer-pathfinder')
const { Chat } = require('./chat')
const { Chunks } = require('./chunks')
const { Clock } = require('./clock')
const { watchWorlds } = require('./dimensions')
const { Events } = require('./events')
const { correctMovement } = require('./fixes/movement')
const { correctDefinitions, surviveBadPackets } = require('./fixes/packets')
const { answerResourcePacks } = require('./fixes/resource_packs')
const { correctWindows } = require('./fixes/windows')
const { Legs } = require('./legs')
const { trouble, wantsLogin } = require('./probe')
const { Senses, plainText } = require('./senses')
const { Failure, Task, TICK_MS, until } = require('./task')
const { Windows } = require('./windows')

const PRIMITIVES = {
  ...require('./walk'),
  ...require('./boats'),
  ...require('./casting'),
  ...require('./creative'),
  ...require('./hands'),
  ...require('./stations/brewing'),
  ...require('./stations/enchanting'),
  ...require('./stations/stonecutter'),
  ...require('./stations/trading'),
  ...require('./items')
}
const SILENCE_MS = 30000
// Packets whose loss a player would notice, and what they are about.
const VITAL = { window_items: 'an item', set_slot: 'an item', set_player_inventory: 'an item', map_chunk: 'a chunk' }

class Session {
  constructor ({ unattributed, ...options }) {
    this.notices = []
    this.unreadable = new Set()
    this.askedForAccount = false
    this.seed = ''
    this.ended = null
    this.ready = false
    this.dead = false
    this.crossings = 0
    this.task = null
    this.verb = null
    this.running = Promise.resolve()
    this.outcome = null
    this.wake = () => {}
    this.heardAt = performance.now()
    this.swungAt = 0
    correctDefinitions(options.version)
    const bot = this.bot = mineflayer.createBot({
      ...options,
      hideErrors: true,
      logErrors: false,
      defaultChatPatterns: false,
      viewDistance: 8,
      plugins: { resource_pack: false, time: false },
      onMsaCode: code => this.notices.push(`To sign in, open ${code.verification_uri} and enter ${code.user_code}.`)
    })
    bot._client.on('packet', () => { this.heardAt = performance.now() })
    surviveBadPackets(bot._client)
    answerResourcePacks(bot._client)
    this.clock = new Clock(bot._client)
    // A world that is open to LAN asks for an account too, and then lets the bot in without one.
    bot._client.on('encryption_begin', packet => { this.askedForAccount = options.auth === 'offline' && wantsLogin(packet) })
    bot._client.once('login', packet => { this.seed = String((packet.worldState ?? packet).hashedSeed ?? '') })
    bot._client.on('unreadable', name => {
      const what = VITAL[name]
      if (!what || this.unreadable.has(what)) return
      this.unreadable.add(what)
      this.notices.push(`The server sent ${what} that the bot cannot read (${name}), so it may not see all that is there.`)
    })
    for (const name of ['disconnect', 'kick_disconnect']) {
      bot._client.prependListener(name, ({ reason }) => {
        this.end({ kind: 'kicked', text: plainText(bot, reason), raw: JSON.stringify(reason) })
      })
    }
    // Once in the game, an error that breaks the connection also ends it.
    bot.on('error', error => this.ready ? console.log(error) : this.end(trouble(error)))
    bot.on('end', () => this.end({ kind: 'closed', text: 'the server closed the connection' }))
    bot.loadPlugin(pathfinder)
    bot.loadPlugin(() => this.equip(unattributed))
  }

  equip (unattributed) {
    const { bot } = this
    correctMovement(bot)
    correctWindows(bot)
    this.chunks = new Chunks(bot)
    this.events = new Events(bot)
    this.chat = new Chat(bot, this.events, unattributed)
    this.senses = new Senses(bot, this.chunks, this.events, this.clock)
    this.windows = new Windows(bot, this.clock)
    this.legs = new Legs(bot)
    // Every server that runs Mojang's code tells a player of the block that they broke. Others are learnt.
    this.echoesDigs = false
    bot.on('physicsTick', () => this.wake())
    bot.on('death', () => this.ready && this.revive())
    watchWorlds(bot, () => this.ready && !this.dead && this.cross())
    bot.once('spawn', async () => {
      await this.arrive()
      await until(() => this.chunks.loadedAround(4) || performance.now() - this.chunks.loadedAt > 1500, 10000)
      this.echoesDigs = /vanilla|bukkit|spigot|paper|purpur|folia|fabric|quilt|forge/i.test(bot.game.serverBrand)
      this.ready = true
    })
  }

  /** Waits until the bot can move, and has its inventory and the ground around it. */
  async arrive () {
    const { bot } = this
    const task = new Task(bot, this.clock)
    await task.tick()
    await until(() => this.chunks.loadedAround(1), 10000)
    await until(() => bot.entity.onGround || bot.entity.isInWater, 2000)
    // flying-squid holds back the farther chunks until the player has looked around while standing still.
    for (const turn of [0.1, -0.1]) {
      bot.look(bot.entity.yaw + turn, 0, true)
      await task.tick()
    }
    await this.windows.confirm(bot.inventory)
  }

  /** Nothing is reported until the bot stands in the new world. Only a wait means the same there. */
  async cross () {
    this.crossings++
    if (this.verb !== 'wait') this.task?.controller.abort(new Failure('refused', 'The bot was taken to another dimension.'))
    // Until it is told its health again, mineflayer takes itself for dead, and soon stops telling where it is.
    const { bot } = this
    if (!await until(() => bot.isAlive, 500) && bot.health > 0) {
      bot._client.emit('update_health', { health: bot.health, food: bot.food, foodSaturation: bot.foodSaturation })
    }
    await this.arrive()
    await until(() => !this.events.pickups.length, 2000)
    this.crossings--
  }

  async revive () {
    if (this.dead) return
    this.dead = true
    const at = this.legs.cell().toArray()
    this.task?.controller.abort(new Failure('refused', 'The bot died.'))
    await new Promise(resolve => this.bot.once('spawn', resolve))
    await this.arrive()
    this.events.died(at)
    this.dead = false
  }

  end (why) {
    this.ended ??= { ...why, online: this.askedForAccount && this.bot._client.state === 'login' }
    this.task?.controller.abort()
    this.wake()
  }

  async leave () {
    if (this.ended) return
    this.bot.end()
    await until(() => this.ended, 300)
  }

  async joined () {
    if (!this.ready && !this.ended) await sleep(TICK_MS)
    const { ended, bot } = this
    const notices = this.notices.splice(0)
    if (ended || !this.ready) return { ended, notices }
    const game = {
      username: bot.username,
      mode: bot.game.gameMode,
      lan: this.askedForAccount,
      seed: this.seed,
      items: bot.registry.itemsArray.map(item => item.name),
      blocks: bot.registry.blocksArray.map(block => block.name)
    }
    return { game, notices }
  }

  start (request) {
    this.task?.controller.abort()
    this.outcome = null
    this.verb = request.verb
    const task = this.task = new Task(this.bot, this.clock)
    this.running = this.running.then(async () => {
      const outcome = await this.run(task, request)
      if (this.task !== task) return
      this.task = null
      this.outcome = outcome
      this.wake()
    })
  }

  async run (task, request) {
    const { bot } = this
    try {
      task.signal.throwIfAborted()
      if (bot.currentWindow) await this.windows.close(bot.currentWindow)
      if (bot.isSleeping && request.verb !== 'wait') {
        await bot.wake()
        await task.answered(() => !bot.isSleeping, 1000)
      }
      if (request.verb === 'walk') await this.legs.land(task)
      return (await PRIMITIVES[request.verb](this, task, request)) ?? {}
    } catch (thrown) {
      const error = task.signal.aborted ? task.signal.reason : thrown
      if (error instanceof Failure) return { failure: [error.kind, error.message, error.subject] }
      if (!task.signal.aborted) console.log(error)
      return { failure: ['refused', `mineflayer could not do it: ${error.message}`, null] }
    } finally {
      this.legs.rest()
    }
  }

  async cancel () {
    this.task?.controller.abort()
    this.task = this.outcome = null
    await Promise.race([this.running, sleep(300)])
  }

  async poll ({ wait }) {
    if (wait && !this.outcome && !this.ended) {
      await new Promise(resolve => {
        const timer = setTimeout(resolve, TICK_MS + 10)
        this.wake = () => {
          clearTimeout(timer)
          resolve(undefined)
        }
      })
    }
    if (this.outcome) await until(() => !this.events.pickups.length, 200)
    if (performance.now() - this.heardAt > SILENCE_MS) this.end({ kind: 'closed', text: 'the server fell silent' })
    if (this.ended) return { ended: this.ended }
    if (this.dead) return { dead: true }
    if (this.crossings) return { crossing: true }
    const { outcome } = this
    this.outcome = null
    return { outcome, notices: this.notices.splice(0), state: this.senses.state(), events: this.events.drain(), blocks: this.chunks.drain() }
  }
}

module.exports = { Session }
