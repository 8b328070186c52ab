// From a connection to a player: the status, the account check, the registries and a resource pack.
// Not the library's own login, which would ask Mojang's session server.
const crypto = require('node:crypto')
const { once } = require('node:events')

const PACK = '0c5a9f4e-7b1d-4c8e-9a36-5d2f81e0b7c4'
const PLAYER = '11111111-1111-3111-8111-111111111111'
const LOADED = 0

/** Vanilla's check. With no account behind the name, only a world that is open to LAN goes on. */
async function askForAccount (client) {
  const { publicKey, privateKey } = crypto.generateKeyPairSync('rsa', { modulusLength: 1024 })
  client.write('encryption_begin', {
    serverId: '', publicKey: publicKey.export({ type: 'spki', format: 'der' }), verifyToken: Buffer.from('salt'), shouldAuthenticate: true
  })
  const [{ sharedSecret }] = await once(client, 'encryption_begin')
  client.setEncryption(crypto.privateDecrypt({ key: privateKey, padding: crypto.constants.RSA_NO_PADDING }, sharedSecret).subarray(-16))
}

/** As Paper does, it waits until that very pack is said to be loaded. */
function offerPack (client, { version }) {
  const named = version['>=']('1.20.3')
  client.write(named ? 'add_resource_pack' : 'resource_pack_send', { uuid: PACK, url: 'http://127.0.0.1:9/pack.zip', hash: '', forced: true })
  return new Promise(resolve => {
    client.on('resource_pack_receive', ({ uuid, result }) => result === LOADED && (!named || uuid === PACK) && resolve())
  })
}

async function configure (client, data, settings) {
  await once(client, 'login_acknowledged')
  client.state = 'configuration'
  const codec = data.loginPacket.dimensionCodec
  for (const packet of data.supportFeature('segmentedRegistryCodecData') ? Object.values(codec) : [{ codec }]) {
    client.write('registry_data', packet)
  }
  if (settings.pack) await offerPack(client, data)
  client.write('finish_configuration', {})
  await new Promise(resolve => client.once('finish_configuration', () => resolve(client.state = 'play')))
}

function describe (client, data, settings) {
  const status = { version: { name: settings.version, protocol: data.version.version }, description: { text: settings.motd } }
  client.on('ping_start', () => client.write('server_info', { response: JSON.stringify(status) }))
  client.on('ping', packet => client.write('ping', packet))
}

async function logIn (client, username, data, settings) {
  Object.assign(client, { username, uuid: PLAYER })
  if (settings.accounts) await askForAccount(client)
  if (settings.accounts === 'dedicated') {
    client.write('disconnect', { reason: JSON.stringify({ translate: 'multiplayer.disconnect.unverified_username' }) })
    return false
  }
  client.write('compress', { threshold: 256 })
  client.compressionThreshold = 256
  client.write('success', { uuid: PLAYER, username, properties: [] })
  if (data.supportFeature('hasConfigurationState')) await configure(client, data, settings)
  else client.state = 'play'
  return true
}

/** Calls `admit` once the client is in the play state. */
function receive (client, data, settings, admit) {
  client.once('set_protocol', ({ nextState }) => {
    client.state = nextState === 1 ? 'status' : 'login'
    if (nextState === 1) return describe(client, data, settings)
    client.once('login_start', ({ username }) => logIn(client, username, data, settings).then(ok => ok && admit(), () => {}))
  })
}

module.exports = { offerPack, receive }
