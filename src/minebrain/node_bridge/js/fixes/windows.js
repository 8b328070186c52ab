// The library lays out a smithing table's window as it was before 1.20, which added a slot for the template.

function correctWindows (bot) {
  bot._client.on('open_window', () => {
    const window = bot.currentWindow
    if (!/smithing/.test(window?.type) || bot.registry.version['<']('1.20') || window.inventoryStart !== 3) return
    window.slots.push(null)
    for (const key of ['inventoryStart', 'inventoryEnd', 'hotbarStart', 'craftingResultSlot']) window[key]++
  })
}

module.exports = { correctWindows }
