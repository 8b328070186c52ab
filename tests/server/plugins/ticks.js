// Twenty ticks a second, as vanilla keeps them on a busy machine. flying-squid's own timer loses every late one.
const TICK_MS = 50
const MOST_BEHIND_MS = 2000 // beyond which lost ticks are skipped, and not made up

module.exports.server = function (serv) {
  let due = performance.now()
  // The ticks that have fallen due since a `serv.tickDue`, whether or not they have run yet.
  serv.ticksSince = time => Math.floor((performance.now() - time) / TICK_MS)

  function tick() {
    // A tick's packets leave together, so that no client sees half of one.
    const sockets = serv.players.map(player => player._client.socket)
    sockets.forEach(socket => socket.cork())
    serv.tickDue = due
    serv.emit('tick')
    setImmediate(() => sockets.forEach(socket => socket.uncork()))

    const now = performance.now()
    due = (now - due > MOST_BEHIND_MS ? now : due) + TICK_MS
    setTimeout(tick, Math.max(due - now, 1))
  }
  setTimeout(tick, TICK_MS)
}
