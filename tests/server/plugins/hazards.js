// What the world does to a living body: falls, drowning, lava, fire, suffocation and the void.
const { boxOf, cellsIn, eyes, grown } = require('../lib/geometry')

const FULL_LUNGS = 300
const SAFE_FALL = 3
const ON_FIRE = 1
const SOFT = /^(ladder|vine|scaffolding|cobweb|powder_snow|\w+_vines(_plant)?)$/ // they break a fall
const VOID = -128
const MOB_PERIOD = 10 // mobs are looked at less often than players

module.exports.server = function (serv) {
  const { world } = serv

  serv.on('moved', (body, delta) => {
    if (!(body.health > 0) || (!delta.y && !body.fallen)) return
    if (serv.isIn(body, 'water') || SOFT.test(world.get(body.position.floored()).name))
      body.fallen = 0
    else if (delta.y < 0) body.fallen -= delta.y
    if (!body.onGround) return
    const { fallen } = body
    body.fallen = 0
    if (body.kind !== 'chicken') serv.hurt(body, Math.ceil(fallen - SAFE_FALL - 1e-6), 'fall')
    serv.emit('landed', body, fallen)
  })

  function breathe(body) {
    body.air = serv.isUnder(eyes(body), 'water') ? body.air - 1 : Math.min(FULL_LUNGS, body.air + 4)
    if (body.air <= -20) {
      body.air = 0
      serv.hurt(body, 2, 'drown')
    }
    serv.setMetadata(body, 'air_supply', 'int', body.air)
  }

  function burn(body, ticks, touched) {
    if (touched.includes('lava') && serv.isIn(body, 'lava')) {
      body.fire = 300
      serv.hurt(body, 4, 'lava')
    } else if (touched.includes('fire')) {
      body.fire = Math.max(body.fire, 160)
      serv.hurt(body, 1, 'in_fire')
    } else if (body.fire > 0) {
      body.fire = serv.isIn(body, 'water') ? 0 : Math.max(0, body.fire - ticks)
      if (body.fire && body.fire % 20 < ticks) serv.hurt(body, 1, 'on_fire')
    }
    serv.setMetadata(body, 'shared_flags', 'byte', body.fire > 0 ? ON_FIRE : 0)
  }

  function isInWall(body) {
    const point = eyes(body).toArray()
    return (
      !body.bed &&
      [...cellsIn(grown([...point, ...point], body.width * 0.4, 0, body.width * 0.4))].some(at => world.get(at).opaque)
    )
  }

  serv.on('entityTick', body => {
    const ticks = body.kind === 'player' ? 1 : MOB_PERIOD
    if (!(body.health > 0) || body.age % ticks) return
    const touched = [...cellsIn(grown(boxOf(body), -0.001))].map(at => world.get(at).name)
    if (body.kind === 'player') breathe(body)
    burn(body, ticks, touched)
    if (touched.includes('cactus')) serv.hurt(body, 1, 'cactus')
    if (isInWall(body)) serv.hurt(body, 1, 'in_wall')
    if (body.position.y < VOID) serv.hurt(body, 4, 'out_of_world')
  })
}
