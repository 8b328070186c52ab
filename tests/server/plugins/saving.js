// Writes `serv.saved` to the world's file, which the launcher reads at the next start.
const fs = require('node:fs')

const FORMAT = 1
const EVERY_TICKS = 1200

module.exports.server = function (serv, { worldFile }) {
  serv.save = () => {
    serv.emit('saving')
    fs.writeFileSync(`${worldFile}.new`, JSON.stringify({ ...serv.saved, format: FORMAT }))
    fs.renameSync(`${worldFile}.new`, worldFile)
  }
  serv.on('tick', () => serv.level.age % EVERY_TICKS === 0 && serv.save())
}
