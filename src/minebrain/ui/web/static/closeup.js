// The isometric picture of a bot's surroundings or of a building. The server draws it.

import { image } from './api.js'
import { $, counted, el, fill } from './dom.js'

const LIVE_MS = 700 // between two pictures of the present: the bot has to think in the same process

let chosen = null // a building, kept while the slider is before its time; or null to follow the bot
let turn = 0
let inside = false
let latest = null // the arguments of showCloseUp
let drawn = ''
let isDrawing = false

export function showCloseUp(view, bot, run) {
  latest = { view, bot, run }
  const buildings = view.subjects.filter(({ kind }) => kind !== 'bot')
  chosen = buildings.find(({ name }) => name === chosen?.name) ?? chosen
  const names = [...new Set([...buildings, ...(chosen ? [chosen] : [])].map(({ name }) => name))]
  const own = Object.keys(view.members).length ? `Around ${bot.name}` : 'Around the bot'
  fill($('subject'), [[own, ''], ...names.map((name) => [name, name])], ([text, value]) =>
    Object.assign(el('option', text), { value })
  )
  if (document.activeElement !== $('subject')) $('subject').value = chosen?.name ?? ''
  const sites = buildings.filter((each) => each.left && (!chosen || chosen.kind === 'base' || each.name === chosen.name))
  const left = sites.reduce((sum, site) => sum + site.left, 0)
  $('left').textContent = left ? `${counted(left, 'block')} to place` : ''
  draw()
}

export function lookAt(subject) {
  chosen = subject
  showCloseUp(latest.view, latest.bot, latest.run)
}

function wanted() {
  const { view, bot } = latest
  const at = bot.state?.position
  const subject = chosen ?? (at && { kind: 'bot', box: [at, at], dimension: bot.state.dimension })
  const { clientWidth, clientHeight } = $('picture')
  if (!subject || !clientWidth) return null
  const width = Math.ceil((Math.min(clientWidth, 1.7 * clientHeight) * Math.max(devicePixelRatio, 1.6)) / 100) * 100
  const { kind, box, dimension } = subject
  return { at: view.events, kind, box: box.flat().join(), dimension, turn, width, ...(inside && { inside }) }
}

/** One picture at a time, and then the one that is wanted by now. */
async function draw() {
  if (isDrawing || !latest) return
  const query = wanted()
  const key = JSON.stringify([query, latest.run.edition])
  if (key === drawn) return
  isDrawing = true
  drawn = key
  try {
    $('picture').replaceChildren(...(query ? [onCanvas(await image('picture', query), query)] : []))
  } catch {
    // The last picture stays. If the server has gone, the page says so.
  }
  setTimeout(
    () => {
      isDrawing = false
      draw()
    },
    latest.run.isPast || latest.view.result ? 0 : LIVE_MS
  )
}

function onCanvas(picture, { at, kind }) {
  const canvas = Object.assign(el('canvas'), { width: picture.width, height: picture.height, role: 'img' })
  canvas.ariaLabel = `An isometric view of the ${kind} at event ${at}`
  canvas.getContext('2d').drawImage(picture, 0, 0)
  return canvas
}

$('subject').onchange = () =>
  lookAt(latest.view.subjects.find(({ name, kind }) => kind !== 'bot' && name === $('subject').value) ?? null)
$('turn').onclick = () => {
  turn = (turn + 1) % 4
  draw()
}
$('inside').onclick = () => {
  inside = !inside
  $('inside').setAttribute('aria-pressed', inside)
  draw()
}
new ResizeObserver(draw).observe($('picture'))
