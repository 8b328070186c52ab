// Farm animals: herds in new terrain, panic, wool and milk.
const { createHash } = require('node:crypto')
const { stackOf } = require('../lib/stacks')

const HERDS = ['sheep', 'pig', 'chicken', 'cow']
const HERD_SIZE = 4
const HERD_ODDS = 0.1 // for each column, as in vanilla
const COLORS = 'white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black'.split(' ')
const SHEARED = 16
const PANIC = { speed: 0.16, ticks: 60 }

module.exports.server = function (serv, { seed, flat }) {
  const { world } = serv
  const settled = serv.saved.herds ??= {}

  serv.setFleece = (sheep, color, sheared) => {
    Object.assign(sheep, { color, wool: sheared ? null : `${COLORS[color]}_wool` })
    serv.setMetadata(sheep, 'wool', 'byte', color | (sheared ? SHEARED : 0))
  }
  serv.on('mobSpawned', (mob, { color = 0, sheared }) => mob.kind === 'sheep' && serv.setFleece(mob, color, sheared))
  serv.on('mobHurt', mob => serv.isMonster(mob) || serv.wander(mob, PANIC.speed, PANIC.ticks))

  function groundAt (top) {
    let at = top
    while (world.holds(at) && !world.get(at).shapes.length && !serv.fluidOf(world.get(at))) at = at.offset(0, -1, 0)
    return at
  }

  serv.on('columnLoaded', (key, corner) => {
    const [odds, kind, ...spots] = createHash('sha256').update(`${seed}:${key}`).digest()
    if (flat || settled[key] || odds >= HERD_ODDS * 256 || !serv.level.gamerules.doMobSpawning) return
    settled[key] = true
    for (const spot of spots.slice(0, HERD_SIZE)) {
      const ground = groundAt(corner.offset(spot & 15, 319, spot >> 4))
      if (world.get(ground).name === 'grass_block') serv.spawnMob(HERDS[kind % HERDS.length], ground.offset(0.5, 1, 0.5))
    }
  })
}

module.exports.player = function (player, serv) {
  player.on('useOnMob', (mob, hand) => {
    const held = player.held(hand)?.name
    if (mob.baby) return
    if (held === 'bucket' && mob.kind === 'cow') player.spend(hand, 'milk_bucket')
    if (held !== 'shears' || !mob.wool) return
    for (let count = Math.floor(Math.random() * 3); count >= 0; count--) serv.dropItem(mob.position.offset(0, 1, 0), stackOf(mob.wool))
    serv.setFleece(mob, mob.color, true)
    player.wear(player.handSlot(hand))
  })
}
