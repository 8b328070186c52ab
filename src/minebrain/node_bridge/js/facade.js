// The one function that Python calls: a JSON string in, a JSON string out, and never a long wait.
const { setTimeout: sleep } = require('node:timers/promises')
const { Session } = require('./session')
const { probe, knownVersions } = require('./probe')

/** @type {Session} */
let session
let probing = { result: undefined }

const calls = {
  versions: knownVersions,
  probe (options) {
    const mine = probing = { result: undefined }
    probe(options).then(result => { mine.result = result })
  },
  async probed () {
    if (!probing.result) await sleep(20)
    return probing.result
  },
  join (options) { session = new Session(options) },
  joined: () => session.joined(),
  start: request => session.start(request),
  poll: options => session.poll(options),
  cancel: () => session.cancel(),
  chat: ({ text }) => session.bot.chat(text),
  section: ({ key }) => session.chunks.section(key),
  sectionsWith: query => session.chunks.sectionsWith(query),
  blockStates: () => session.chunks.blockStates(),
  biome: ({ at }) => session.chunks.biome(at)
}

async function call (line) {
  const { id, name, args } = JSON.parse(line)
  try {
    return JSON.stringify({ id, value: (await calls[name](args)) ?? null })
  } catch (error) {
    console.log(error)
    return JSON.stringify({ id, error: `${name} failed in Node: ${error.message}` })
  }
}

// Standard error carries the `javascript` package's replies, and a stray write there would lose one.
console.error = console.warn = console.trace = console.log
process.removeAllListeners('warning')
process.on('unhandledRejection', error => console.log(error))
process.on('uncaughtException', error => {
  console.log(error)
  session?.end({ kind: 'error', text: `mineflayer failed: ${error.message}` })
})
// Standard input ends when the host asks us to leave, and also when it is killed.
process.stdin.on('end', () => {
  Promise.race([session?.leave(), sleep(300)]).finally(() => process.exit(0))
})

// The benchmark reads the bot itself, to compare with mineflayer's own ways.
module.exports = { call, bot: () => session.bot }
