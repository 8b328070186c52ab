// Asking a server about itself without joining it.
const minecraftData = require('minecraft-data')
const protocol = require('minecraft-protocol')
const { latestSupportedVersion } = require('mineflayer')

const ANSWER_MS = 10000

/** The releases that mineflayer can play, oldest first, each with its protocol number. */
function knownVersions () {
  const byName = minecraftData.versionsByMinecraftVersion.pc
  const newest = byName[latestSupportedVersion].version
  return minecraftData.supportedVersions.pc
    .filter(name => /^\d+(\.\d+)+$/.test(name) && byName[name]?.usesNetty && byName[name].version <= newest)
    .map(name => [name, byName[name].version])
}

function trouble (error) {
  return { kind: error.code ?? (error.message === 'ETIMEDOUT' ? 'ETIMEDOUT' : 'error'), text: error.message }
}

/** An offline server may encrypt too, and then says that it wants no login. */
function wantsLogin (encryptionRequest) {
  return encryptionRequest.shouldAuthenticate !== false
}

async function status ({ host, port, version }) {
  const reply = await protocol.ping({ host, port, version, closeTimeout: ANSWER_MS, noPongTimeout: 200 })
  return {
    name: String(reply.version?.name ?? ''),
    motd: String(reply.description?.text ?? reply.description ?? ''),
    protocol: Number(reply.version?.protocol) || 0,
    modded: Boolean(reply.forgeData ?? reply.modinfo?.modList?.length ?? reply.isModded)
  }
}

/** Logs in without an account, and hangs up at the verdict. A world that is open to LAN asks for one, yet admits. */
function login ({ host, port, version, username }) {
  const client = protocol.createClient({ host, port, version, username, auth: 'offline', hideErrors: true })
  let asked = false
  return new Promise((resolve, reject) => {
    const fail = error => asked ? resolve({ online: true, lan: false }) : reject(error)
    client.on('encryption_begin', packet => { asked = wantsLogin(packet) })
    for (const name of ['compress', 'success']) client.on(name, () => resolve({ online: false, lan: asked }))
    client.on('disconnect', () => resolve({ online: asked, lan: false }))
    client.on('error', fail)
    client.on('end', () => fail(new Error('the server closed the connection')))
    setTimeout(fail, ANSWER_MS, new Error('ETIMEDOUT'))
  }).finally(() => client.socket?.destroy())
}

async function probe (options) {
  try {
    // First, since loading a version's protocol takes seconds on a slow machine, which are not the server's.
    const answer = options.username ? login(options) : status(options)
    // A reply that is not Minecraft's can leave the library's promise unsettled.
    const silence = new Promise((resolve, reject) => setTimeout(reject, ANSWER_MS + 500, new Error('ETIMEDOUT')))
    return await Promise.race([answer, silence])
  } catch (error) {
    return { trouble: trouble(error) }
  }
}

module.exports = { probe, knownVersions, trouble, wantsLogin }
