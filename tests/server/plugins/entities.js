// The list of entities: ticking them, showing them to players, and putting them away with their column.
const { randomUUID } = require('node:crypto')
const { Vec3 } = require('vec3')
const { vec } = require('../lib/geometry')

const SIGHT = { player: 96, item: 96 }
const USUAL_SIGHT = 80

const angle = degrees => (Math.round((degrees * 256) / 360) << 24) >> 24
const speed = velocity =>
  Object.fromEntries(
    ['x', 'y', 'z'].map(axis => [axis, Math.round(Math.max(-3.9, Math.min(3.9, velocity[axis])) * 8000)])
  )

module.exports.server = function (serv) {
  const { registry, world } = serv
  const entities = (serv.entities = new Map())
  const stored = (serv.saved.entities ??= {}) // by column
  const shown = new WeakMap() // where clients believe that an entity is
  let lastId = 0

  // All but players are plain data. `metadata` is what clients are told, as { key: [type, value] }.
  serv.newBody = (kind, position, rest) => {
    const { width, height } = registry.entitiesByName[kind]
    return {
      uuid: randomUUID(),
      kind,
      width,
      height,
      yaw: 0,
      pitch: 0,
      velocity: new Vec3(0, 0, 0),
      onGround: false,
      age: 0,
      fallen: 0,
      metadata: {},
      ...rest,
      id: ++lastId,
      position
    }
  }
  serv.add = entity => {
    entities.set(entity.id, entity)
    return entity
  }
  serv.remove = entity => {
    entities.delete(entity.id)
    for (const player of serv.players) hide(player, entity)
  }
  serv.allOf = test => [...entities.values()].filter(test)

  serv.toWatchers = (entity, name, packet) =>
    serv._writeArray(
      name,
      packet,
      serv.players.filter(player => player === entity || player.watched.has(entity))
    )
  serv.sendStatus = (entity, entityStatus) =>
    serv.toWatchers(entity, 'entity_status', { entityId: entity.id, entityStatus })
  serv.sendVelocity = entity =>
    serv.toWatchers(entity, 'entity_velocity', { entityId: entity.id, velocity: speed(entity.velocity) })

  function metadataPacket(entity, names) {
    const keys = registry.entitiesByName[entity.kind].metadataKeys
    return {
      entityId: entity.id,
      metadata: names.map(name => ({
        key: keys.indexOf(name),
        type: entity.metadata[name][0],
        value: entity.metadata[name][1]
      }))
    }
  }
  serv.setMetadata = (entity, name, type, value) => {
    if (entity.metadata[name]?.[1] === value) return
    entity.metadata[name] = [type, value]
    serv.toWatchers(entity, 'entity_metadata', metadataPacket(entity, [name]))
  }

  function show(player, entity) {
    player.watched.add(entity)
    player.send('spawn_entity', {
      entityId: entity.id,
      objectUUID: entity.uuid,
      type: registry.entitiesByName[entity.kind].id,
      ...entity.position,
      pitch: angle(entity.pitch),
      yaw: angle(entity.yaw),
      headPitch: angle(entity.yaw),
      objectData: entity.state ?? 0,
      velocity: speed(entity.velocity)
    })
    const names = Object.keys(entity.metadata)
    if (names.length) player.send('entity_metadata', metadataPacket(entity, names))
  }

  function hide(player, entity) {
    if (player.watched.delete(entity)) player.send('entity_destroy', { entityIds: [entity.id] })
  }

  serv.track = entity => {
    const { position, id: entityId, onGround } = entity
    const last = shown.get(entity)
    const moved = !last || last.position.distanceTo(position) > 0.001 || last.yaw !== entity.yaw
    if (moved) shown.set(entity, { position, yaw: entity.yaw })
    for (const player of serv.players) {
      if (player === entity) continue
      const inSight =
        player.position.xzDistanceTo(position) < (SIGHT[entity.kind] ?? USUAL_SIGHT) &&
        player.columns.has(world.keyOf(position))
      if (!inSight) hide(player, entity)
      else if (!player.watched.has(entity)) show(player, entity)
      else if (moved && player.boat !== entity)
        player.send('entity_teleport', {
          entityId,
          ...position,
          yaw: angle(entity.yaw),
          pitch: angle(entity.pitch),
          onGround
        })
    }
  }

  const inColumn = key => serv.allOf(entity => entity.kind !== 'player' && world.keyOf(entity.position) === key)
  serv.on('columnUnloading', key => {
    const leaving = inColumn(key)
    if (leaving.length) (stored[key] ??= []).push(...leaving)
    leaving.forEach(serv.remove)
  })
  function revive(kept) {
    serv.add(serv.newBody(kept.kind, vec(kept.position), { ...kept, velocity: vec(kept.velocity) }))
  }
  serv.on('columnLoaded', key => {
    stored[key]?.forEach(revive)
    delete stored[key]
  })
  for (const kept of serv.saved.live ?? []) (stored[world.keyOf(kept.position)] ??= []).push(kept)
  serv.on('saving', () => {
    serv.saved.live = serv.allOf(entity => entity.kind !== 'player')
  })

  serv.on('tick', () => {
    if (!serv.players.length) return
    for (const entity of entities.values()) {
      entity.age++
      if (entity.kind === 'player') entity.emit('tick')
      if (world.isLoaded(entity.position)) serv.emit('entityTick', entity)
      if (entities.has(entity.id) && (entity.age + entity.id) % 2 === 0) serv.track(entity)
    }
  })
}

module.exports.player = function (player) {
  player.watched = new Set()
}
