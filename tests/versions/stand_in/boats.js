// A boat: launched by using its item, boarded by a right click, moved by its rider, and left by sneaking.
const BOAT = 20
const SHIFT = 2 // in the flags of steer_vehicle

function serveBoat (game, riderId) {
  const { client, data, record, windows } = game
  const seat = passengers => {
    record.aboard = passengers.length > 0
    client.write('set_passengers', { entityId: BOAT, passengers })
  }
  const destroy = () => record.aboard || client.write('entity_destroy', { entityIds: [BOAT] })
  client.on('use_item', () => {
    if (windows.held?.name !== 'oak_boat') return
    const { id: type } = data.entitiesByName.oak_boat ?? data.entitiesByName.boat
    const still = { pitch: 0, yaw: 0, headPitch: 0, objectData: 0, velocity: { x: 0, y: 0, z: 0 } }
    const { x, z } = record.position
    client.write('spawn_entity', { entityId: BOAT, objectUUID: client.uuid.replace('1', '3'), type, x, y: 63.9, z: z + 2, ...still })
    windows.spend()
  })
  client.on('use_entity', ({ target, mouse }) => target === BOAT && (mouse === 1 ? destroy() : seat([riderId])))
  client.on('attack', ({ entityId }) => entityId === BOAT && destroy())
  client.on('vehicle_move', ({ x, y, z }) => { if (record.aboard) record.boat = { x, y, z } })
  client.on('steer_vehicle', ({ jump }) => { if (record.aboard) record.sneaking = Boolean(jump & SHIFT) })
  // The server looks once a tick at whether the rider sneaks.
  const timer = setInterval(() => record.aboard && record.sneaking && seat([]), 50)
  client.on('end', () => clearInterval(timer))
}

module.exports = { serveBoat }
