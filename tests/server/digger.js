// A bare client for the server's own tests: `node digger.js PORT X Y Z MILLISECONDS` digs one block in that time.
// It prints what the server then says is there: "air", "the block" or "nothing".
const [port, x, y, z, milliseconds] = process.argv.slice(2).map(Number)
const client = require('minecraft-protocol').createClient({
  host: '127.0.0.1',
  port,
  username: 'digger',
  auth: 'offline',
  version: '1.21.1'
})
const dig = (status, sequence) => client.write('block_dig', { status, location: { x, y, z }, face: 1, sequence })
let told = 'nothing'

client.on('position', ({ teleportId }) => client.write('teleport_confirm', { teleportId }))
client.once('map_chunk', () => {
  client.write('flying', { onGround: true })
  dig(0, 1)
})
client.on('block_change', ({ type }) => {
  told = type === 0 ? 'air' : 'the block'
})
client.on('acknowledge_player_digging', ({ sequenceId }) => {
  if (sequenceId === 1) return setTimeout(() => dig(2, 2), milliseconds)
  console.log(told)
  client.end()
})
