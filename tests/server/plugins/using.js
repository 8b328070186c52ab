// Right clicks. The block has the first say, then the item. A click that nothing else takes places the held block.
const { FACES, cellBox, eyes, gap, step, vec } = require('../lib/geometry')

const REACH = 5.5 // 4.5, and the one block that vanilla allows for lag

module.exports.player = function (player, serv) {
  const blockUses = []
  const itemUses = []
  player.onUseBlock = (pattern, use) => blockUses.push({ pattern, use })
  player.onUseItemOn = (pattern, use) => itemUses.push({ pattern, use })
  player.reaches = at => player.health > 0 && serv.world.isLoaded(at) && gap(eyes(player), cellBox(at)) < REACH

  function click(at, face, hand, cursor) {
    const block = serv.world.get(at)
    const held = player.held(hand)
    const ignoresBlock = hand || (player.sneaking && (player.held(0) || player.held(1)))
    const blockUse = !ignoresBlock && blockUses.find(({ pattern }) => pattern.test(block.name))
    if (blockUse) return blockUse.use(at, block)
    if (!held) return
    const itemUse = itemUses.find(({ pattern }) => pattern.test(held.name))
    if (itemUse) itemUse.use(at, block, hand, face)
    else player.place({ at, face, hand, cursor })
  }

  player.onPacket('block_place', ({ location, direction, hand, cursorX: x, cursorY: y, cursorZ: z }) => {
    const [at, face, cursor] = [vec(location), FACES[direction], vec({ x, y, z })]
    if (!face || !player.reaches(at) || cursor.toArray().some(value => !(Math.abs(value - 0.5) < 1.0000001))) return
    if (!serv.world.isProtected(at)) click(at, face, hand, cursor)
    player.sendBlock(at)
    player.sendBlock(step(at, face))
  })

  // Since 1.21 this packet says where the player looks, and vanilla turns them that way first.
  player.onPacket('use_item', ({ hand, rotation }) => {
    const held = player.held(hand)
    if (!held || player.health <= 0) return
    Object.assign(player, { yaw: rotation.x, pitch: rotation.y })
    player.emit('useItem', held, hand)
  })
}
