// Reading packets: wrong definitions are corrected, and one that still cannot be read or handled costs only itself.
const minecraftData = require('minecraft-data')

/** Call this before a client is made, since the definitions are compiled only once. */
function correctDefinitions (versionName) {
  const { protocol, version } = minecraftData(versionName)
  const field = (container, name) => container[1].find(part => part.name === name)
  // A potion has had a custom name only since 1.21.2.
  if (version['>=']('1.20.5') && version['<=']('1.21.1')) {
    const potion = field(protocol.types.SlotComponent, 'data').type[1].fields.potion_contents
    potion[1] = potion[1].filter(part => part.name !== 'customName')
  }
  // An explosion's push has been three doubles ever since it became optional.
  const push = field(protocol.play.toClient.types.packet_explosion, 'playerKnockback')
  if (push) push.type = ['option', 'vec3f64']
}

/**
 * The library's streams stop for good at their first error, and at a listener that throws, as mineflayer's do on
 * an id that they do not know. Instead the client now emits `unreadable` with the packet's name, and goes on.
 */
function surviveBadPackets (client) {
  const skip = (name, error) => {
    console.log(`Skipped ${name}: ${error.message}`)
    client.emit('unreadable', name)
  }
  const nameOf = bytes => {
    const names = minecraftData(client.version).protocol[client.state].toClient.types.packet[1][0].type[1].mappings
    return Object.entries(names).find(([id]) => Number(id) === bytes[0])?.[1] ?? 'an unknown packet'
  }
  const guard = (stream, convert, onError) => {
    stream._transform = (input, _, done) => {
      let output
      try {
        output = convert(input)
      } catch (error) {
        onError(input, error)
      }
      done(null, output)
    }
  }
  client.on('state', () => {
    const { serializer, deserializer } = client
    guard(deserializer, bytes => deserializer.parsePacketBuffer(bytes), (bytes, error) => skip(nameOf(bytes), error))
    guard(serializer, packet => serializer.createPacketBuffer(packet), ({ name }, error) => console.log(name, error))
  })
  client.emit = (name, ...args) => {
    // The command tree serves only to sign commands, and the library hangs up on one that it has misread.
    if (name === 'declare_commands' && !client.profileKeys) return false
    const listeners = client.rawListeners(name)
    for (const listener of listeners) {
      try {
        listener.apply(client, args)
      } catch (error) {
        if (name !== 'unreadable') skip(name, error)
      }
    }
    return listeners.length > 0
  }
}

module.exports = { correctDefinitions, surviveBadPackets }
