// Being hurt, dying and respawning.
const { Vec3 } = require('vec3')
const { entryId, translated } = require('../lib/text')

const IMMUNE_TICKS = 10
const DEATH_STATUS = 3
// By damage type: how the death is told, and whether armour helps.
const TYPES = {
  fall: { told: 'death.fell.accident.generic' },
  drown: { told: 'death.attack.drown' },
  in_wall: { told: 'death.attack.inWall' },
  starve: { told: 'death.attack.starve' },
  on_fire: { told: 'death.attack.onFire' },
  out_of_world: { told: 'death.attack.outOfWorld' },
  generic: { told: 'death.attack.generic' },
  generic_kill: { told: 'death.attack.genericKill' },
  lava: { told: 'death.attack.lava', armored: true },
  in_fire: { told: 'death.attack.inFire', armored: true },
  cactus: { told: 'death.attack.cactus', armored: true },
  mob_attack: { told: 'death.attack.mob', armored: true },
  player_attack: { told: 'death.attack.player', armored: true },
  arrow: { told: 'death.attack.arrow', armored: true },
  player_explosion: { told: 'death.attack.explosion.player', armored: true }
}
const BY_DIFFICULTY = {
  peaceful: () => 0,
  easy: amount => Math.min(amount / 2 + 1, amount),
  normal: amount => amount,
  hard: amount => amount * 1.5
}

const nameOf = body => body.username ?? body.customName ?? body.kind[0].toUpperCase() + body.kind.slice(1)

module.exports.server = function (serv) {
  function throughArmor(body, amount) {
    const worn = body.armorSlots?.map(index => serv.rules.items[body.slots[index]?.name]?.armor).filter(Boolean) ?? []
    const points = worn.reduce((sum, piece) => sum + piece.points, body.armor ?? 0)
    const toughness = worn.reduce((sum, piece) => sum + piece.toughness, 0)
    body.armorSlots?.forEach(index => body.wear(index, Math.max(1, Math.floor(amount / 4))))
    return amount * (1 - Math.min(20, Math.max(points / 5, points - amount / (2 + toughness / 4))) / 25)
  }

  function knockBack(body, from) {
    const push = new Vec3(body.position.x - from.x, 0, body.position.z - from.z).unit().scaled(0.4)
    const own = body.kind === 'player' ? new Vec3(0, 0, 0) : body.velocity
    body.velocity = new Vec3(own.x / 2 + push.x, body.onGround ? 0.36 : own.y, own.z / 2 + push.z)
    serv.sendVelocity(body)
  }

  // For half a second after a blow, only the excess of a harder one counts.
  serv.hurt = (body, amount, type, attacker) => {
    if (body.creative && Number.isFinite(amount)) return false
    if (body.kind === 'player' && attacker && attacker.kind !== 'player')
      amount = BY_DIFFICULTY[serv.level.difficulty](amount)
    if (attacker && body.blocks?.(amount, attacker.position)) return false
    const immune = body.age < body.immuneUntil
    const taken = immune ? amount - body.lastBlow : amount
    if (!(body.health > 0) || taken <= 0) return false
    body.lastBlow = amount
    body.health = Math.max(0, body.health - (TYPES[type].armored ? throughArmor(body, taken) : taken))
    if (!immune) {
      body.immuneUntil = body.age + IMMUNE_TICKS
      const source = attacker ? attacker.id + 1 : 0
      serv.toWatchers(body, 'damage_event', {
        entityId: body.id,
        sourceTypeId: entryId(serv.registry, 'damage_type', type),
        sourceCauseId: source,
        sourceDirectId: source
      })
      if (attacker) knockBack(body, attacker.position)
    }
    serv.setMetadata(body, 'health', 'float', body.health)
    if (body.kind === 'player') body.emit('hurt', TYPES[type].armored)
    else serv.emit('mobHurt', body, attacker)
    if (body.health > 0) return true
    if (body.kind === 'player') body.die(translated(TYPES[type].told, ...[body, attacker].filter(Boolean).map(nameOf)))
    else serv.emit('mobDied', body)
    serv.sendStatus(body, DEATH_STATUS)
    return true
  }

  serv.kill = body => (body.health === undefined ? serv.remove(body) : serv.hurt(body, Infinity, 'generic_kill'))
}

module.exports.player = function (player, serv) {
  const refresh = () =>
    Object.assign(player, {
      health: 20,
      food: 20,
      saturation: 5,
      exhaustion: 0,
      air: 300,
      fire: 0,
      fallen: 0,
      immuneUntil: 0
    })
  refresh()

  player.die = message => {
    player.send('death_combat_event', { playerId: player.id, message })
    serv.players.forEach(other => other.tell(message))
    player.closeWindow()
    if (serv.level.gamerules.keepInventory) return
    for (const stack of player.slots.filter(Boolean)) {
      const [turn, speed] = [Math.random() * 2 * Math.PI, Math.random() * 0.5]
      serv.dropItem(player.position.offset(0, 1.3, 0), stack, {
        velocity: new Vec3(Math.sin(turn) * speed, 0.2, Math.cos(turn) * speed),
        delay: 40
      })
    }
    player.slots.fill(null)
  }

  player.onPacket('client_command', async ({ actionId }) => {
    if (actionId !== 'perform_respawn' || player.health > 0) return
    const position = await player.respawnPoint()
    if (!player.online || player.health > 0) return
    serv.remove(player) // others see a new body
    Object.assign(refresh(), { position, metadata: {}, sneaking: false, sprinting: false })
    player.findDimension()
    player.send('respawn', { worldState: player.worldState, copyMetadata: 0 })
    serv.add(player)
    player.emit('spawned')
  })
}
