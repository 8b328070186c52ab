// Sleeping through the night, and waking by one's bed after a death.
const { boxOf, cellBox, cellsBetween, grown, overlap, step, vec } = require('../lib/geometry')
const { otherHalf } = require('../lib/support')
const { translated } = require('../lib/text')

const [STANDING, SLEEPING] = [0, 2]
const WAKE_ANIMATION = 2
const FALLS_ASLEEP_IN = 100

module.exports.server = function (serv) {
  serv.on('tick', () => {
    if (
      !serv.players.length ||
      !serv.players.every(player => player.bed && player.age - player.layDownAt >= FALLS_ASLEEP_IN)
    )
      return
    if (serv.level.gamerules.doDaylightCycle) serv.skipToMorning()
    serv.players.forEach(player => player.wake())
  })
}

module.exports.player = function (player, serv) {
  const { world } = serv
  const isBed = at => world.get(at).name.endsWith('_bed')
  const notice = key => player.send('system_chat', { content: translated(`block.minecraft.${key}`), isActionBar: true })

  function spotBeside(bed) {
    const free = [...cellsBetween(bed.offset(-1, 0, -1), bed.offset(1, 0, 1))].find(
      at => world.get(step(at, 'down')).cube && !serv.obstacles(boxOf(player, at.offset(0.5, 0, 0.5))).length
    )
    return free?.offset(0.5, 0, 0.5) ?? bed.offset(0.5, 0.5625, 0.5)
  }

  player.respawnPoint = async () => {
    const home = player.home && vec(player.home)
    if (home) await world.loadBetween(home.offset(-1, 0, -1), home.offset(1, 0, 1))
    if (home && isBed(home)) return spotBeside(home)
    await world.load(serv.spawnPoint)
    let point = serv.spawnPoint
    while (serv.obstacles(boxOf(player, point)).length) point = point.offset(0, 1, 0)
    return point
  }

  function setBed(head, bed) {
    for (const at of [head, otherHalf(head, world.get(head))].filter(Boolean))
      world.change(at, { occupied: Boolean(bed) })
    player.bed = bed
    serv.setMetadata(player, 'pose', 'pose', bed ? SLEEPING : STANDING)
    serv.setMetadata(player, 'sleeping_pos', 'optional_block_pos', bed)
  }

  player.wake = () => {
    const { bed } = player
    if (!bed) return
    serv.toWatchers(player, 'animation', { entityId: player.id, animation: WAKE_ANIMATION })
    setBed(bed, undefined)
    player.teleport(spotBeside(bed))
  }

  player.onUseBlock(/_bed$/, (at, block) => {
    const halves = [at, otherHalf(at, block)]
    const head = halves[block.props.part === 'head' ? 0 : 1]
    const isNear = half => {
      const { x, y, z } = player.position.minus(half.offset(0.5, 0, 0.5)).abs()
      return x <= 3 && y <= 2 && z <= 3
    }
    if (!isBed(head) || player.bed) return
    if (block.props.occupied === 'true') return notice('bed.occupied')
    if (!halves.some(isNear)) return notice('bed.too_far_away')
    if (halves.some(half => world.get(step(half, 'up')).opaque)) return notice('bed.obstructed')
    player.home = head
    if (!serv.isNight()) return notice('bed.no_sleep')
    if (serv.allOf(mob => serv.isMonster(mob) && overlap(boxOf(mob), grown(cellBox(head), 7.5, 4.5, 7.5))).length)
      return notice('bed.not_safe')
    player.layDownAt = player.age
    setBed(head, head)
    player.teleport(head.offset(0.5, 0.6875, 0.5))
  })

  player.onPacket('entity_action', ({ actionId }) => actionId === 'stop_sleeping' && player.wake())
  player.on('hurt', player.wake).on('leaving', player.wake)
  player.on('tick', () => player.bed && !(serv.isNight() && isBed(player.bed)) && player.wake())
}
