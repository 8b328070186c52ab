// The time of day, the difficulty and the game rules.
const DAY = 24000

module.exports.server = function (serv, settings) {
  serv.rules = settings.rules
  // Whatever is in here survives a restart. Each plugin adds its own part, as plain JSON.
  serv.saved = settings.saved ?? {}
  const level =
    (serv.level =
    serv.saved.level ??=
      {
        age: 0,
        time: 0,
        gamerules: {
          doDaylightCycle: true,
          keepInventory: false,
          naturalRegeneration: true,
          mobGriefing: true,
          doMobSpawning: true,
          randomTickSpeed: 3
        }
      })
  level.difficulty = settings.difficulty // whatever was saved, as in vanilla

  // A time below zero tells clients that the sun stands still.
  serv.sendTime = () =>
    serv._writeAll('update_time', {
      age: BigInt(level.age),
      time: BigInt(level.gamerules.doDaylightCycle ? level.time : -level.time || -1)
    })
  serv.setTime = time => {
    level.time = time
    serv.sendTime()
  }
  const [dusk, dawn] = serv.rules.knowledge.bedtime
  serv.isNight = () => level.time % DAY >= dusk && level.time % DAY < dawn
  serv.skipToMorning = () => serv.setTime(level.time - (level.time % DAY) + DAY)

  const due = new Map()
  serv.later = (ticks, action) => {
    const age = level.age + ticks
    if (!due.has(age)) due.set(age, [])
    due.get(age).push(action)
  }

  serv.on('tick', () => {
    level.age++
    if (level.gamerules.doDaylightCycle) level.time++
    if (level.age % 20 === 0) serv.sendTime()
    due.get(level.age)?.forEach(action => action())
    due.delete(level.age)
  })
}
