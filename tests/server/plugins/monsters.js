// Zombies, spiders, skeletons and creepers. They come only by `summon`, and chase in a straight line.
const { boxOf, cellsBetween, centre, eyes, grown, overlap } = require('../lib/geometry')

const SWING_TICKS = 20
const ARM = 0.83
const ARROW = { gravity: 0.05, damage: 4, lifetime: 100 }
const FUSE = { litWithin: 3, dampedBeyond: 7, ticks: 30 }
const BLAST = 3

module.exports.server = function (serv) {
  const { world } = serv
  const { bow } = serv.rules.knowledge
  const sees = (mob, point) => !serv.trace(eyes(mob), point)
  const distance = (a, b) => a.position.distanceTo(b.position)

  function isReady(mob, ticks) {
    if (mob.age < mob.readyAt) return false
    mob.readyAt = mob.age + ticks
    return true
  }

  function maul(mob, prey, { speed, damage }) {
    if (distance(mob, prey) > 0.8) serv.approach(mob, prey.position, speed)
    const inReach = overlap(grown(boxOf(mob), ARM, 0, ARM), boxOf(prey))
    if (inReach && sees(mob, eyes(prey)) && isReady(mob, SWING_TICKS)) serv.hurt(prey, damage, 'mob_attack', mob)
  }

  function draw(mob, drawing) {
    mob.drawing = drawing
    serv.setMetadata(mob, 'living_entity_flags', 'byte', drawing ? 1 : 0)
  }

  function shoot(mob, prey, { speed }) {
    const inSight = sees(mob, eyes(prey))
    if (distance(mob, prey) > bow.range || !inSight) serv.approach(mob, prey.position, speed)
    if (!mob.drawing && isReady(mob, bow.draw)) draw(mob, true)
    if (!mob.drawing || !inSight || !isReady(mob, bow.pause[serv.level.difficulty])) return
    draw(mob, false)
    const line = prey.position.offset(0, 1, 0).minus(eyes(mob))
    const flight = line.norm() / bow.speed
    const velocity = line
      .unit()
      .scaled(bow.speed)
      .offset(0, (ARROW.gravity * flight) / 2, 0)
    serv.add(
      serv.newBody('arrow', eyes(mob), {
        velocity,
        archer: { id: mob.id, kind: mob.kind, position: { ...mob.position } }
      })
    )
  }

  function fly(arrow) {
    for (let part = 0; part < 4; part++) {
      arrow.position = arrow.position.plus(arrow.velocity.scaled(1 / 4))
      const struck = serv.players.find(player => overlap(boxOf(player), boxOf(arrow)))
      if (struck) serv.hurt(struck, ARROW.damage, 'arrow', arrow.archer)
      if (struck || arrow.age > ARROW.lifetime || world.get(arrow.position.floored()).cube) return serv.remove(arrow)
    }
    arrow.velocity.y -= ARROW.gravity
  }

  function explode(mob) {
    serv.remove(mob)
    for (const body of serv.allOf(body => body.health > 0 && distance(mob, body) < 2 * BLAST)) {
      const exposed =
        [0.1, 0.5, 0.9].filter(share => sees(mob, body.position.offset(0, body.height * share, 0))).length / 3
      const impact = (1 - distance(mob, body) / (2 * BLAST)) * exposed
      serv.hurt(body, (impact * impact + impact) * 7 * BLAST + 1, 'player_explosion', mob)
    }
    if (!serv.level.gamerules.mobGriefing) return
    for (const at of cellsBetween(
      mob.position.offset(-BLAST, -BLAST, -BLAST),
      mob.position.offset(BLAST, BLAST, BLAST)
    )) {
      const { resistance } = serv.registry.blocksByName[world.get(at).name]
      if (centre(at).distanceTo(mob.position) < BLAST - resistance / 3)
        serv.breakBlock(at, { drops: Math.random() < 1 / BLAST })
    }
  }

  function swell(mob, prey, { speed }) {
    const lit = distance(mob, prey) < (mob.lit ? FUSE.dampedBeyond : FUSE.litWithin) && sees(mob, eyes(prey))
    mob.lit = lit
    mob.fuse = Math.max(0, (mob.fuse ?? 0) + (lit ? 1 : -1))
    serv.setMetadata(mob, 'swell_dir', 'int', lit ? 1 : -1)
    if (!lit) serv.approach(mob, prey.position, speed)
    else if (mob.fuse >= FUSE.ticks) explode(mob)
  }

  // Speeds are in blocks a tick.
  const kind = (name, own) => {
    const { follow_range: range, damage, burns_by_day: burns } = serv.rules.knowledge.habits[name]
    return { range, damage, burns, ...own }
  }
  const KINDS = {
    zombie: kind('zombie', { attack: maul, speed: 0.115, armor: 2 }),
    spider: kind('spider', { attack: maul, speed: 0.195 }),
    skeleton: kind('skeleton', { attack: shoot, speed: 0.135 }),
    creeper: kind('creeper', { attack: swell, speed: 0.135 })
  }

  serv.isMonster = body => Boolean(body.isMob && serv.rules.mobs[body.kind].hostile)
  serv.on('mobSpawned', mob => {
    mob.armor = KINDS[mob.kind]?.armor
  })

  serv.on('mobThinks', mob => {
    const kind = KINDS[mob.kind]
    if (!kind) return
    if (kind.burns && mob.age % 20 === 0 && !serv.isNight() && !mob.fire && serv.seesSky(eyes(mob).floored()))
      mob.fire = 160
    const inRange = serv.players.filter(player => player.health > 0 && distance(mob, player) < kind.range)
    const prey =
      inRange.find(player => player.id === mob.prey) ??
      (mob.age % 10 ? null : inRange.find(player => sees(mob, eyes(player))))
    mob.prey = prey?.id
    if (prey) kind.attack(mob, prey, kind)
    else if (mob.drawing) draw(mob, false)
  })

  serv.on('entityTick', body => {
    if (body.archer) fly(body)
    else if (serv.level.difficulty === 'peaceful' && serv.isMonster(body)) serv.remove(body)
  })
}
