// Hunger, eating, healing and starving.
const FULL = 20
const EATING_TICKS = 32
const FINISHED_STATUS = 9
const RELEASE = 5
const STARVES_TO = { peaceful: 10, easy: 10, normal: 1, hard: 0 }
const SICKNESS = 3 // the exhaustion of thirty seconds of the hunger effect

module.exports.player = function (player, serv) {
  const { level } = serv
  let timer = 0
  let meal = null
  let told = ''

  const heal = amount => {
    player.health = Math.min(FULL, player.health + amount)
  }

  function every(ticks, action) {
    if (++timer < ticks) return
    timer = 0
    action()
  }

  function digest() {
    if (player.exhaustion > 4) {
      player.exhaustion -= 4
      if (player.saturation > 0) player.saturation = Math.max(0, player.saturation - 1)
      else if (level.difficulty !== 'peaceful') player.food = Math.max(0, player.food - 1)
    }
    const heals = level.gamerules.naturalRegeneration && player.health < FULL
    const mend = cost => {
      heal(cost / 6)
      player.exhaustion += cost
    }
    if (heals && player.food === FULL && player.saturation > 0) every(10, () => mend(Math.min(player.saturation, 6)))
    else if (heals && player.food >= 18) every(80, () => mend(6))
    else if (player.food === 0)
      every(80, () => player.health > STARVES_TO[level.difficulty] && serv.hurt(player, 1, 'starve'))
    else timer = 0
    if (level.difficulty === 'peaceful' && level.gamerules.naturalRegeneration) {
      if (player.age % 20 === 0) heal(1)
      if (player.age % 10 === 0) player.food = Math.min(FULL, player.food + 1)
    }
  }

  function chew() {
    const { name, hand, slot, until } = meal
    if (player.handSlot(hand) !== slot || player.held(hand)?.name !== name) meal = null
    if (!meal || player.age < until) return
    meal = null
    const { food } = serv.rules.items[name]
    player.food = Math.min(FULL, player.food + food.points)
    player.saturation = Math.min(player.food, player.saturation + food.saturation)
    if (food.harmful) player.exhaustion += SICKNESS
    player.send('entity_status', { entityId: player.id, entityStatus: FINISHED_STATUS })
    player.spend(hand, /_(stew|soup)$/.test(name) ? 'bowl' : null)
    player.sendChanges()
  }

  player.sendVitals = () => {
    const vitals = String([player.health, player.food, player.saturation === 0])
    if (vitals !== told)
      player.send('update_health', { health: player.health, food: player.food, foodSaturation: player.saturation })
    told = vitals
  }

  player.on('useItem', ({ name }, hand) => {
    const wanted = player.food < FULL || serv.rules.knowledge.always_edible.includes(name)
    if (serv.rules.items[name].food && wanted)
      meal ??= { name, hand, slot: player.handSlot(hand), until: player.age + EATING_TICKS }
  })
  player.onPacket('block_dig', ({ status }) => {
    if (status === RELEASE) meal = null
  })
  player.on('hurt', tiring => {
    if (tiring) player.exhaustion += 0.1
  })

  player.on('moved', (delta, jumped) => {
    if (jumped) player.exhaustion += player.sprinting ? 0.2 : 0.05
    if (serv.isIn(player, 'water')) player.exhaustion += 0.01 * delta.norm()
    else if (player.sprinting && player.onGround) player.exhaustion += 0.1 * Math.hypot(delta.x, delta.z)
  })

  player.on('tick', () => {
    if (player.health > 0 && meal) chew()
    if (player.health > 0) digest()
    player.sendVitals()
  })
}
