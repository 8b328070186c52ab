// The line to the launcher: one JSON object a line, on standard input and output.
const readline = require('node:readline')

// A request that cannot be met. Any other error is a fault of ours, and ends the process.
class Refusal extends Error {}

const handlers = new Map()
const awaited = new Map()
let rulings = 0
let close = () => process.exit(0)

const send = message => process.stdout.write(JSON.stringify(message) + '\n')

async function serve({ request, args }) {
  try {
    send({ result: (await handlers.get(request)(...args)) ?? null })
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    send({ refusal: error.message })
  }
}

globalThis.console = new console.Console(process.stderr) // libraries must not write on the line
process.stdout.on('error', () => close())
readline
  .createInterface({ input: process.stdin })
  .on('close', () => close())
  .on('line', line => {
    const message = JSON.parse(line)
    if (message.request) return serve(message)
    const key = String(message.column ?? message.ruling)
    awaited.get(key)(message)
    awaited.delete(key)
  })

module.exports = {
  Refusal,
  answer: (request, handler) => handlers.set(request, handler),
  onClose: handler => {
    close = handler
  },
  // Asks one of the functions in rulings.py.
  consult: (name, ...args) =>
    new Promise(resolve => {
      awaited.set(String(++rulings), message => resolve(message.answer))
      send({ ruling: rulings, name, args })
    }),
  terrain: (x, z) =>
    new Promise(resolve => {
      awaited.set(String([x, z]), resolve)
      send({ column: [x, z] })
    })
}
