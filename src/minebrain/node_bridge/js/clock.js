// The server's time: the hour of the game, and whether the server has run long enough to have answered.
const { until } = require('./task')

// A server tells the time every twenty ticks.
const BEAT_MS = 1000
const LONGEST_STALL_MS = 30000

function integer (long) {
  return Array.isArray(long) ? long[0] * 2 ** 32 + (long[1] >>> 0) : Number(long)
}

class Clock {
  constructor (client) {
    this.time = 0
    this.beats = []
    // From 26.1 a clock is sent only when it is set, and then runs with the world's age.
    let overworld = 0
    let setting = { age: 0, ticks: 0, rate: 0 }
    client.on('registry_data', ({ id, entries }) => {
      if (id === 'minecraft:world_clock') overworld = entries.findIndex(({ key }) => key === 'minecraft:overworld')
    })
    client.on('update_time', packet => {
      const age = integer(packet.age)
      const update = packet.clockUpdates?.find(({ id }) => id === overworld)
      if (update) setting = { age, ticks: integer(update.totalTicks) + update.partialTick, rate: update.rate }
      const time = packet.clockUpdates ? setting.ticks + (age - setting.age) * setting.rate : integer(packet.time)
      // Before 1.21.2 a negative time is one that stands still.
      this.time = Math.floor(Math.abs(time))
      this.beat()
    })
  }

  beat () {
    const now = performance.now()
    // What was held up on its way arrives all at once, and counts once.
    if (now - (this.beats.at(-1) ?? -Infinity) < BEAT_MS / 2) return
    if (this.beats.push(now) > 100) this.beats.shift()
  }

  /** Whether the server has told the time so often since then. One that never tells it is taken to run. */
  hasRun (since, beats) {
    if (this.beats.length < 2 || performance.now() - since > LONGEST_STALL_MS) return true
    const heard = this.beats.filter(at => at > since)
    // The first word after a stall may come before the answers that waited.
    const stalled = heard.some((at, index) => at - (heard[index - 1] ?? since) > 1.5 * BEAT_MS)
    return heard.length >= beats + Number(stalled)
  }

  /** Whether the condition came true while the server ran for so long. A server that stalls has not said no. */
  async answers (condition, ms, signal = undefined) {
    const began = performance.now()
    const beats = Math.max(2, Math.floor(ms / BEAT_MS))
    await until(() => condition() || (performance.now() - began >= ms && this.hasRun(began, beats)), Infinity, signal)
    return until(condition, 0, signal)
  }
}

module.exports = { Clock }
