// Hearing players, and what the server itself says.
const { plainText } = require('./senses')

const WHISPER = 'commands.message.display.incoming'
const WHISPER_TYPES = ['minecraft:msg_command_incoming', 'minecraft:msg_command']
const ACTION_BAR = 2

class Chat {
  /** With `unattributed`, the lines that name no sender in their packet are passed on too. */
  constructor (bot, events, unattributed) {
    this.bot = bot
    this.events = events
    this.actionBar = { text: '', key: '', at: 0 }
    if (bot.supportFeature('signedChat')) bot._client.on('playerChat', line => this.hearMessage(line))
    else bot._client.on('chat', line => this.hearFormatted(line))
    bot.on('message', (message, position) => {
      if (position === 'game_info') this.actionBar = { text: message.toString(), key: message.translate ?? '', at: performance.now() }
    })
    if (!unattributed) return
    // Before 1.19 a system line has a sender too, which this event leaves out.
    if (bot.supportFeature('signedChat')) {
      bot.on('messagestr', (text, position, _, sender) => position !== 'game_info' && this.overhear(sender, text))
    } else {
      bot._client.on('chat', ({ message, position, sender }) => position !== ACTION_BAR && this.overhear(sender, plainText(bot, message)))
    }
  }

  overhear (uuid, text) {
    if (!this.bot.uuidToUsername[uuid]) this.events.push({ type: 'line', text })
  }

  hear (uuid, text, whispered) {
    const player = this.bot.uuidToUsername[uuid]
    if (player && player !== this.bot.username && text) this.events.push({ type: 'heard', player, text, whispered })
  }

  hearMessage ({ sender, plainMessage, formattedMessage, type }) {
    const types = this.bot.registry.chatFormattingByName ?? {}
    // A type is named by its place in the registry or, from 1.21, may be written out.
    const whispered = WHISPER_TYPES.some(name => types[name] && types[name].id === (type.chatType ?? type)) ||
      type.data?.chat.translationKey === WHISPER
    this.hear(sender, plainMessage ?? plainText(this.bot, formattedMessage), whispered)
  }

  /** From 1.16 to 1.18 the line comes already formatted, beside its sender. */
  hearFormatted ({ sender, message }) {
    const whispered = JSON.parse(message).translate === WHISPER
    this.hear(sender, plainText(this.bot, message).replace(whispered ? /^.*? whispers to you: / : /^<.*?> /, ''), whispered)
  }

  /** What the game has shown above the hotbar since then, which is where it says why a click did nothing. */
  reasonSince (time) {
    return this.actionBar.at > time ? this.actionBar : null
  }
}

module.exports = { Chat }
