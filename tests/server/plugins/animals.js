// Farm animals: herds in new terrain, panic, wool and milk.
const { Vec3 } = require('vec3')
const { stackOf } = require('../lib/stacks')

const COLORS =
  'white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black'.split(' ')
const SHEARED = 16
const SOMEONE = '00000000-0000-3000-8000-000000000001'
const PANIC = { speed: 0.16, ticks: 60 }

module.exports.server = function (serv) {
  const settled = (serv.saved.herds ??= {})

  serv.setFleece = (sheep, color, sheared) => {
    Object.assign(sheep, { color, wool: sheared ? null : `${COLORS[color]}_wool` })
    serv.setMetadata(sheep, 'wool', 'byte', color | (sheared ? SHEARED : 0))
  }
  serv.on('mobSpawned', (mob, { color = 0, sheared }) => mob.kind === 'sheep' && serv.setFleece(mob, color, sheared))
  serv.on('mobHurt', mob => serv.isMonster(mob) || serv.wander(mob, PANIC.speed, PANIC.ticks))

  serv.on('columnLoaded', (key, { animals }) => {
    if (!animals.length || settled[key] || !serv.level.gamerules.doMobSpawning) return
    settled[key] = true
    for (const [kind, [x, y, z], name, tamed, baby, color, sheared] of animals) {
      const traits = { name, baby, sheared, color: COLORS.indexOf(color ?? 'white'), owner: tamed && SOMEONE }
      serv.spawnMob(kind, new Vec3(x + 0.5, y, z + 0.5), traits)
    }
  })
}

module.exports.player = function (player, serv) {
  player.on('useOnMob', (mob, hand) => {
    const held = player.held(hand)?.name
    if (mob.baby) return
    if (held === 'bucket' && mob.kind === 'cow') player.spend(hand, 'milk_bucket')
    if (held !== 'shears' || !mob.wool) return
    for (let count = Math.floor(Math.random() * 3); count >= 0; count--)
      serv.dropItem(mob.position.offset(0, 1, 0), stackOf(mob.wool))
    serv.setFleece(mob, mob.color, true)
    player.wear(player.handSlot(hand))
  })
}
