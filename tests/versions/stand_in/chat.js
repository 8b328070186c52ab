// Lines to the bot, as each version sends them, from one other player.
const nbt = require('prismarine-nbt')

const STEVE = '22222222-2222-3222-8222-222222222222'
const NOBODY = '00000000-0000-0000-0000-000000000000'

function introduce ({ client, data }) {
  const profile = { name: 'Steve', properties: [] }
  const action = data.version['>=']('1.19.3') ? { add_player: true } : 'add_player'
  client.write('player_info', { action, data: [{ uuid: STEVE, ...profile, player: profile, gamemode: 0, ping: 0 }] })
}

function chatType ({ data }, name) {
  const registry = data.loginPacket.dimensionCodec
  if (data.supportFeature('segmentedRegistryCodecData')) {
    return registry['minecraft:chat_type'].entries.findIndex(({ key }) => name.test(key))
  }
  return nbt.simplify(registry)['minecraft:chat_type'].value.find(type => name.test(type.name)).id
}

function say (game, text, whispered) {
  const { client, data } = game
  if (data.version['<']('1.19')) {
    const message = JSON.stringify({ translate: whispered ? 'commands.message.display.incoming' : 'chat.type.text', with: ['Steve', text] })
    return client.write('chat', { message, position: whispered ? 1 : 0, sender: STEVE })
  }
  const id = chatType(game, whispered ? /:msg_command(_incoming)?$/ : /:chat$/)
  client.write('player_chat', {
    globalIndex: game.lines++,
    senderUuid: STEVE,
    index: 0,
    signature: data.version['<']('1.19.3') ? Buffer.alloc(0) : undefined,
    signedChatContent: game.text(text),
    plainMessage: text,
    timestamp: BigInt(Date.now()),
    salt: 0n,
    previousMessages: [],
    filterType: 0,
    type: data.version['>=']('1.21') ? { chatType: id } : id,
    senderName: game.text('Steve'),
    networkName: game.text('Steve')
  })
}

/** A system message. Above the hotbar, `text` is a key to be translated. */
function announce (game, text, isActionBar = false) {
  const content = game.text(text, isActionBar ? 'translate' : 'text')
  const position = isActionBar ? 2 : 1
  if (game.data.version['<']('1.19')) game.client.write('chat', { message: content, position, sender: NOBODY })
  else game.client.write('system_chat', { content, type: position, isActionBar })
}

module.exports = { announce, introduce, say }
