// Waiting in ways that a cancel can cut short.
const { setTimeout: sleep } = require('node:timers/promises')

const TICK_MS = 50

/** `kind` is a value of Python's Cause. */
class Failure extends Error {
  constructor (kind, message, subject = null) {
    super(message)
    this.kind = kind
    this.subject = subject
  }
}

/** Whether the condition came true in time. */
async function until (condition, ms, signal = undefined) {
  const deadline = performance.now() + ms
  while (!condition()) {
    const late = performance.now() >= deadline
    await sleep(5, undefined, { signal })
    // After a stall, the packets that arrived meanwhile are read before giving up.
    if (late) return Boolean(condition())
  }
  return true
}

/** The running of one primitive. */
class Task {
  constructor (bot, clock) {
    this.bot = bot
    this.clock = clock
    this.controller = new AbortController()
    this.signal = this.controller.signal
  }

  sleep (ms) {
    return sleep(Math.max(ms, 0), undefined, { signal: this.signal })
  }

  until (condition, ms) {
    return until(condition, ms, this.signal)
  }

  /** For what the server must say: `ms` is of the time in which it runs. */
  answered (condition, ms) {
    return this.clock.answers(condition, ms, this.signal)
  }

  /** Calls `step` within each physics tick until it returns something. A promise would miss the catch-up ticks. */
  eachTick (step) {
    const { bot, signal } = this
    signal.throwIfAborted()
    return new Promise((resolve, reject) => {
      const finish = (settle, value) => {
        bot.off('physicsTick', onTick)
        signal.removeEventListener('abort', onAbort)
        settle(value)
      }
      const onAbort = () => finish(reject, signal.reason)
      const onTick = () => {
        try {
          const result = step()
          if (result) finish(resolve, result)
        } catch (error) {
          finish(reject, error)
        }
      }
      bot.on('physicsTick', onTick)
      signal.addEventListener('abort', onAbort)
    })
  }

  /** Afterwards the server has been sent the bot's place and look. */
  tick () {
    return this.eachTick(() => true)
  }
}

module.exports = { Failure, Task, TICK_MS, until }
