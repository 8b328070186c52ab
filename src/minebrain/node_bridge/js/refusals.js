// Why the server ignored a click. Only what has no other cause counts as undone, from which protection is learnt.
const { Failure } = require('./task')

// What the game says above the hotbar when its own rules forbid a click.
const GAME_RULES = /^(block\.minecraft\.(bed|set_spawn)|container\.|build\.too|sleep\.)/

/** `allowed` says that the game's rules, as far as they are known, let the click work. */
function ignored ({ bot, chat }, { began, allowed }, message, subject) {
  const { gameMode } = bot.game
  if (gameMode === 'adventure' || gameMode === 'spectator') {
    return new Failure('refused', `${message} The bot is in ${gameMode} mode.`, subject)
  }
  const reason = chat.reasonSince(began)
  if (GAME_RULES.test(reason?.key)) return new Failure('refused', `${message} The game says: ${reason.text}`, subject)
  return new Failure(allowed ? 'undone' : 'refused', message, subject)
}

module.exports = { ignored }
