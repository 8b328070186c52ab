// Answering resource packs, none of which is downloaded. Mineflayer's own answer has zeros for the pack's id, and
// Paper keeps the player waiting until it hears the real one.
const LOADED = 0
const ACCEPTED = 3
const DOWNLOADED = 4

function answerResourcePacks (client) {
  for (const name of ['add_resource_pack', 'resource_pack_send']) {
    client.on(name, ({ uuid }) => {
      const results = uuid ? [ACCEPTED, DOWNLOADED, LOADED] : [ACCEPTED, LOADED]
      for (const result of results) client.write('resource_pack_receive', { uuid, result })
    })
  }
}

module.exports = { answerResourcePacks }
