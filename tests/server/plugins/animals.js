// Farm animals: herds in new terrain, panic, wool and milk. They follow food in a straight line, and breed.
const { Vec3 } = require('vec3')
const { stackOf } = require('../lib/stacks')

const COLORS =
  'white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black'.split(' ')
const SHEARED = 16
const SOMEONE = '00000000-0000-3000-8000-000000000001'
const PANIC = { speed: 0.16, ticks: 60 }
const TEMPTED = { within: 10, until: 2.5, speed: 0.135 }
const LOVE = { ticks: 600, within: 8, courting: 60, gap: 3, rest: 6000 }

module.exports.server = function (serv) {
  const settled = (serv.saved.herds ??= {})

  serv.setFleece = (sheep, color, sheared) => {
    Object.assign(sheep, { color, wool: sheared ? null : `${COLORS[color]}_wool` })
    serv.setMetadata(sheep, 'wool', 'byte', color | (sheared ? SHEARED : 0))
  }
  serv.on('mobSpawned', (mob, { color = 0, sheared }) => mob.kind === 'sheep' && serv.setFleece(mob, color, sheared))
  serv.on('mobHurt', mob => serv.isMonster(mob) || serv.wander(mob, PANIC.speed, PANIC.ticks))

  const distance = (a, b) => a.position.distanceTo(b.position)
  serv.eats = (mob, item) => serv.rules.knowledge.feeds[mob.kind]?.includes(item?.name)
  serv.isInLove = mob => mob.health > 0 && mob.age < mob.lovesUntil

  function court(mob, mate) {
    mob.courted = (mob.courted ?? 0) + 1
    if (distance(mob, mate) >= LOVE.gap) return serv.approach(mob, mate.position, TEMPTED.speed)
    if (mob.courted < LOVE.courting) return
    for (const parent of [mob, mate])
      Object.assign(parent, { courted: 0, lovesUntil: 0, fertileAt: parent.age + LOVE.rest })
    serv.spawnMob(mob.kind, mob.position.clone(), { baby: true, color: mob.color })
  }

  serv.on('mobThinks', mob => {
    const suits = other => other !== mob && other.kind === mob.kind && distance(mob, other) <= LOVE.within
    const [mate] = serv.isInLove(mob) ? serv.allOf(other => serv.isInLove(other) && suits(other)) : []
    if (mate) return court(mob, mate)
    const tempts = player => serv.eats(mob, player.held()) && distance(mob, player) <= TEMPTED.within
    const player = serv.players.find(tempts)
    if (player) serv.approach(mob, player.position, distance(mob, player) < TEMPTED.until ? 0 : TEMPTED.speed)
  })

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
    if (serv.eats(mob, player.held(hand)) && !serv.isInLove(mob) && !(mob.age < mob.fertileAt)) {
      if (!mob.baby) mob.lovesUntil = mob.age + LOVE.ticks
      return player.spend(hand)
    }
    if (mob.baby) return
    const handling = serv.rules.knowledge.handlings.find(({ item, mobs }) => item === held && mobs.includes(mob.kind))
    if (handling?.wear) {
      serv.dropItem(mob.position, stackOf(handling.gives))
      player.wear(player.handSlot(hand), handling.wear)
    } else if (handling) player.spend(hand, handling.gives)
    if (handling?.caught) serv.remove(mob)
    if (held !== 'shears' || !mob.wool) return
    for (let count = Math.floor(Math.random() * 3); count >= 0; count--)
      serv.dropItem(mob.position.offset(0, 1, 0), stackOf(mob.wool))
    serv.setFleece(mob, mob.color, true)
    player.wear(player.handSlot(hand))
  })
}
