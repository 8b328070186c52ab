// The server's time: the hour of the game, and whether the server has run long enough to have answered.
const { TICK_MS, until } = require('./task')

// Mojang's server tells the time at this beat. Others may tell it only when it is set.
const BEAT_TICKS = 20
const BEAT_MS = BEAT_TICKS * TICK_MS
const LONGEST_STALL_MS = 30000

function integer (long) {
  return Array.isArray(long) ? long[0] * 2 ** 32 + (long[1] >>> 0) : Number(long)
}

class Clock {
  constructor (client) {
    this.age = 0
    this.toldAt = 0
    this.setting = { age: 0, ticks: 0, rate: 0 }
    this.onBeat = 0
    this.beats = []
    this.overworld = 0
    client.on('registry_data', ({ id, entries }) => {
      if (id === 'minecraft:world_clock') this.overworld = entries.findIndex(({ key }) => key === 'minecraft:overworld')
    })
    client.on('update_time', packet => this.hear(packet))
  }

  get regular () {
    return this.onBeat >= 2
  }

  /** In ticks. Where the server keeps us told, it is not guessed ahead, which would drift under lag. */
  get time () {
    const { age, ticks, rate } = this.setting
    const since = this.regular ? 0 : (performance.now() - this.toldAt) / TICK_MS
    return Math.floor(ticks + (this.age + since - age) * rate)
  }

  hear (packet) {
    const age = integer(packet.age)
    if (age === this.age + BEAT_TICKS) this.onBeat++
    this.age = age
    this.toldAt = performance.now()
    // From 26.1 a clock is sent only when it is set, and then runs with the world's age.
    const update = packet.clockUpdates?.find(({ id }) => id === this.overworld)
    if (update) this.setting = { age, ticks: integer(update.totalTicks) + update.partialTick, rate: update.rate }
    if (!packet.clockUpdates) {
      // Before 1.21.2 a negative time is one that stands still.
      const time = integer(packet.time)
      this.setting = { age, ticks: Math.abs(time), rate: Number(packet.tickDayTime ?? time >= 0) }
    }
    // What was held up on its way arrives all at once, and counts once.
    if (this.toldAt - (this.beats.at(-1) ?? -Infinity) < BEAT_MS / 2) return
    if (this.beats.push(this.toldAt) > 100) this.beats.shift()
  }

  /** Whether the server has told the time so often since then. One that does not keep the beat is taken to run. */
  hasRun (since, beats) {
    if (!this.regular || performance.now() - since > LONGEST_STALL_MS) return true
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
