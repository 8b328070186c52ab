// Chat components, as the protocol carries them.
const nbt = require('prismarine-nbt')

const plain = text => nbt.comp({ text: nbt.string(text) })

function translated(key, ...args) {
  const rest = args.length ? { with: nbt.list(nbt.comp(args.map(arg => ({ text: nbt.string(arg) })))) } : {}
  return nbt.comp({ translate: nbt.string(key), ...rest })
}

// The number by which clients know an entry of one of the registries sent at login.
const entryId = (registry, list, name) =>
  registry.loginPacket.dimensionCodec[`minecraft:${list}`].entries.findIndex(entry => entry.key === `minecraft:${name}`)

module.exports = { plain, translated, entryId }
