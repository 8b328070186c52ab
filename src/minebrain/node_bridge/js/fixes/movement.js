// Where mineflayer speaks of movement as an older version did.

// Mineflayer sends a player command by the number that it had until 1.21.5.
const COMMANDS = ['start_sneaking', 'stop_sneaking', 'stop_sleeping', 'start_sprinting', 'stop_sprinting']

function correctMovement (bot) {
  const { _client: client, registry: { version } } = bot
  const renumbered = version['>=']('1.21.6')
  const write = client.write.bind(client)
  client.write = (name, packet) => {
    if (name === 'entity_action' && renumbered) packet = { ...packet, actionId: COMMANDS[packet.actionId] ?? packet.actionId }
    write(name, packet)
    // The keys are reported from 1.21.2 on, but until 1.21.5 only the command makes a player sneak.
    if (name === 'player_input' && !renumbered) {
      write('entity_action', { entityId: bot.entity.id, actionId: COMMANDS[packet.inputs.shift ? 0 : 1], jumpBoost: 0 })
    }
  }
  // From 1.21.9 a velocity comes in blocks a tick, and mineflayer still divides it by 8000.
  if (version['>=']('1.21.9')) {
    client.on('entity_velocity', ({ entityId, velocity }) => bot.entities[entityId]?.velocity.update(velocity))
  }
}

module.exports = { correctMovement }
