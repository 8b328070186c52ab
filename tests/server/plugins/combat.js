// A player's clicks on entities: reach, the attack cooldown, critical hits and wear. And the shield.
const { boxOf, eyes, gap, vec, yawOf } = require('../lib/geometry')

const REACH = 4 // 3, and the one block that vanilla allows for lag
const [USE, ATTACK] = [0, 1]
const RELEASE = 5
const FIST = { attack_damage: 1, attack_ticks: 5 }

module.exports.player = function (player, serv) {
  let swungAt = -Infinity
  let lastHeld

  function attack(target) {
    const weapon = serv.rules.items[player.held()?.name] ?? FIST
    const charge = Math.min(1, (player.age - swungAt + 0.5) / weapon.attack_ticks)
    const critical = charge > 0.9 && player.fallen > 0 && !player.onGround && !player.sprinting
    swungAt = player.age
    if (target.isBoat) return serv.strikeBoat(target, weapon.attack_damage * (0.2 + 0.8 * charge ** 2))
    if (
      !serv.hurt(
        target,
        weapon.attack_damage * (0.2 + 0.8 * charge ** 2) * (critical ? 1.5 : 1),
        'player_attack',
        player
      )
    )
      return
    if (weapon.tool && weapon.tool.kind !== 'shears')
      player.wear(player.handSlot(), weapon.tool.kind === 'sword' ? 1 : 2)
    player.exhaustion += 0.1
  }

  player.onPacket('use_entity', ({ target: id, mouse, hand }) => {
    const target = serv.entities.get(id)
    if (!target || player.health <= 0 || gap(eyes(player), boxOf(target)) >= REACH) return
    if (mouse === ATTACK && (target === player || target.kind === 'item'))
      player.kick('multiplayer.disconnect.invalid_entity_attacked')
    else if (mouse === ATTACK) attack(target)
    else if (mouse === USE && target.isBoat) player.emit('useOnBoat', target)
    else if (mouse === USE && target.isMob && target.health > 0) player.emit('useOnMob', target, hand)
  })

  const { shield } = serv.rules.knowledge
  let raised = null
  player.on('useItem', ({ name }, hand) => {
    if (name === shield.item) raised ??= { hand, since: player.age }
  })
  player.onPacket('block_dig', ({ status }) => {
    if (status === RELEASE) raised = null
  })

  // Whether the shield stops a blow from there, and takes the wear for it.
  player.blocks = (amount, from) => {
    if (raised && player.held(raised.hand)?.name !== shield.item) raised = null
    if (!raised || player.age - raised.since < shield.delay) return false
    if (Math.cos(((yawOf(vec(from).minus(player.position)) - player.yaw) * Math.PI) / 180) <= 0) return false
    if (amount >= shield.wears_from) player.wear(player.handSlot(raised.hand), 1 + Math.floor(amount))
    return true
  }

  // Taking up another item starts the cooldown again, and so does any swing of the arm.
  player.onPacket('arm_animation', () => {
    swungAt = player.age
  })
  player.on('tick', () => {
    if (player.held()?.name !== lastHeld) swungAt = player.age
    lastHeld = player.held()?.name
  })
}
