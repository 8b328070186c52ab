// A villager's window, with the offers that it was summoned with. It never restocks, and prices stay as they are.
const { Slot } = require('../lib/menu')
const { less, toWire } = require('../lib/stacks')

const PLAINS = 2

module.exports.server = function (serv) {
  serv.on('mobSpawned', (mob, { profession, offers }) => {
    if (!profession) return
    mob.offers = offers
    const villagerProfession = serv.rules.knowledge.professions.indexOf(profession)
    serv.setMetadata(mob, 'villager_data', 'villager_data', { villagerType: PLAINS, villagerProfession, level: 1 })
  })
}

module.exports.player = function (player, serv) {
  const cost = ({ name, count }) => ({ itemId: serv.registry.itemsByName[name].id, itemCount: count, addedComponentCount: 0, components: [] })

  player.on('useOnMob', ({ offers }) => {
    if (!offers?.length) return
    const store = [null, null, null]
    const payment = [0, 1].map(index => new Slot(store, index, { onChange }))
    let offer = offers[0]

    function onChange() {
      const paid = offer.price.every(({ name, count }, index) => store[index]?.name === name && store[index].count >= count)
      store[2] = paid && offer.used < offer.uses ? offer.goods : null
    }

    function onTake() {
      offer.used++
      offer.price.forEach(({ count }, index) => (payment[index].stack = less(store[index], count)))
    }

    player.openWindow(null, 'merchant', 'entity.minecraft.villager', {
      own: [...payment, new Slot(store, 2, { accepts: () => false, whole: true, onTake })],
      onClose: () => store.splice(0, 2)
    })
    // As in vanilla, choosing an offer puts back what was laid out, and lays out up to a stack of its price.
    player.menu.onSelect = index => {
      offer = offers[index] ?? offer
      for (const slot of payment) if (slot.stack) player.menu.shift(slot)
      offer.price.forEach(({ name }, place) => {
        for (const slot of player.menu.carried.filter(slot => slot.stack?.name === name))
          slot.stack = payment[place].put(slot.stack, player.menu.sizeOf(slot.stack))
      })
    }
    player.send('trade_list', {
      windowId: player.menu.id,
      trades: offers.map(({ price, goods, used, uses }) => ({
        inputItem1: cost(price[0]),
        outputItem: toWire(serv.registry, goods),
        inputItem2: price[1] && cost(price[1]),
        tradeDisabled: used >= uses,
        nbTradeUses: used,
        maximumNbTradeUses: uses,
        xp: 1,
        specialPrice: 0,
        priceMultiplier: 0.05,
        demand: 0
      })),
      villagerLevel: 1,
      experience: 0,
      isRegularVillager: true,
      canRestock: true
    })
  })

  player.onPacket('select_trade', ({ slot }) => player.menu.onSelect?.(slot))
}
