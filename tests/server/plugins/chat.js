// Chat and whispers, unsigned, with vanilla's limits on what is said and how fast.
const { entryId, plain, translated } = require('../lib/text')

const LONGEST = 256
const LINE_COST = 20 // which wears off at one a tick
const SPAM = 200

const isIllegal = text => [...text].some(letter => letter < ' ' || letter === '\x7f' || letter === '§')

module.exports.player = function (player, serv) {
  let heat = 0
  let index = 0

  function deliver(listeners, type, text, target) {
    serv._writeArray(
      'player_chat',
      {
        senderUuid: player.uuid,
        index: index++,
        plainMessage: text,
        timestamp: BigInt(Date.now()),
        salt: 0n,
        previousMessages: [],
        filterType: 0,
        type: { chatType: entryId(serv.registry, 'chat_type', type) },
        networkName: plain(player.username),
        networkTargetName: target && plain(target.username)
      },
      listeners
    )
  }

  function whisper(name, text) {
    const target = serv.playerNamed(name)
    if (!target) return player.tell(translated('argument.entity.notfound.player'))
    deliver([player], 'msg_command_outgoing', text, target)
    deliver([target], 'msg_command_incoming', text)
  }

  function command(line) {
    serv.commandsSent.push([player.username, line])
    const [, name, text] = /^(?:msg|tell|w) (\S+) (.+)$/.exec(line) ?? []
    if (name) whisper(name, text)
    else if (player.op) player.runCommand(line)
    else player.tell(translated('command.unknown.command'))
  }

  function accept(text, action) {
    if (isIllegal(text)) return player.kick('multiplayer.disconnect.illegal_characters')
    action(text)
    heat += LINE_COST
    if (heat > SPAM && !player.op) player.kick('disconnect.spam')
  }

  player.onPacket('chat_message', ({ message }) => {
    if (message.length > LONGEST) player.kick('disconnect.packetError')
    else accept(message, text => deliver(serv.players, 'chat', text))
  })
  for (const name of ['chat_command', 'chat_command_signed'])
    player.onPacket(name, packet => accept(packet.command, command))
  player.on('tick', () => {
    heat = Math.max(0, heat - 1)
  })
}
