// The land from above, with north at the top. The server draws its tiles, and the rest is drawn over them here.

import { image } from './api.js'
import { Camera } from './camera.js'
import { lookAt } from './closeup.js'
import { botsOf } from './crew.js'
import { $, words } from './dom.js'

// These lie on the land, which has the same colours in both themes.
const INK = { label: '#fff', halo: '#131a15', place: '#ffd24a', site: '#8fdcff', kept: '#ff8a80' }
const MOBS = { monster: '#ff5a52', animal: '#f3e3c8' }
const FRESH_TRAIL = 12 // points
const LOADING_AT_ONCE = 2 // so that a command never queues behind tiles

const canvas = $('map')
const pen = canvas.getContext('2d')
const camera = new Camera(canvas, draw, tap)
const tiles = new Map() // by dimension and place: the picture, and the edition that was last asked for
let loading = 0
let view = null
let bot = null

export function showMap(nextView, nextBot) {
  if (view === nextView && bot.name === nextBot.name) return
  view = nextView
  bot = nextBot
  draw()
}

export const forgetTiles = () => tiles.clear()

function setMode(mode) {
  if (mode === 'follow') camera.scale = Math.max(camera.scale, 4)
  camera.mode = mode
  draw()
}

$('zoom-in').onclick = () => camera.zoom(2)
$('zoom-out').onclick = () => camera.zoom(0.5)
$('zoom-fit').onclick = () => setMode('fit')
$('zoom-follow').onclick = () => setMode('follow')
new ResizeObserver(draw).observe(canvas)

const dimensionOf = (someone) => someone.state?.dimension ?? 'overworld'
const middleOf = ([x, , z]) => camera.pixel(x + 0.5, z + 0.5)
const buildings = () =>
  view.subjects.filter(({ kind, dimension }) => ['plot', 'site'].includes(kind) && dimension === dimensionOf(bot))

function tap([x, z]) {
  const hit = view && buildings().find(({ box: [low, high] }) => x >= low[0] && x <= high[0] + 1 && z >= low[2] && z <= high[2] + 1)
  if (hit) lookAt(hit)
}

function draw() {
  if (!view) return
  const here = botsOf(view).filter((each) => each.state?.position && dimensionOf(each) === dimensionOf(bot))
  const withLead = dimensionOf(view) === dimensionOf(bot)
  const places = Object.entries(withLead ? view.places : bot.places)
  const at = bot.state?.position
  if (camera.mode === 'follow' && at) Object.assign(camera, { x: at[0] + 0.5, z: at[2] + 0.5 })
  if (camera.mode === 'fit' && at) camera.fit([...here.flatMap((each) => each.trail), ...places.map(([, cell]) => cell)])
  $('zoom-follow').setAttribute('aria-pressed', camera.mode === 'follow')
  $('zoom-fit').setAttribute('aria-pressed', camera.mode === 'fit')
  const elsewhere = dimensionOf(bot) === 'overworld' ? '' : ` · ${words(dimensionOf(bot))}`
  $('position').textContent = at ? `${at.join(' ')}${elsewhere}` : ''

  canvas.width = canvas.clientWidth * devicePixelRatio
  canvas.height = canvas.clientHeight * devicePixelRatio
  land()
  pen.scale(devicePixelRatio, devicePixelRatio)
  pen.font = `600 12px ${getComputedStyle(canvas).fontFamily}`
  pen.lineJoin = pen.lineCap = 'round'
  const labels = [] // the least important first
  here.forEach(trail)
  for (const box of withLead ? view.protected : []) labels.push(['protected', outline(box, INK.kept, [6, 5]), INK.kept])
  for (const { kind, position } of here.flatMap((each) => each.mobs).filter((mob) => mob.kind !== 'player')) {
    const colour = view.monsters.includes(kind) ? MOBS.monster : MOBS.animal
    dot(middleOf(position), 3, colour)
    if (camera.scale >= 10) labels.push([words(kind), middleOf(position), colour])
  }
  for (const [name, cell] of places.filter(([name]) => !Object.hasOwn(view.plots, name))) {
    const [x, y] = middleOf(cell)
    mark(new Path2D(`M${x} ${y - 6}l6 6l-6 6l-6 -6z`), INK.place)
    labels.push([name, [x, y + 30], INK.place])
  }
  for (const { name, kind, box } of buildings()) {
    const colour = kind === 'site' ? INK.site : INK.label
    labels.push([name, outline(box, colour, kind === 'site' ? [4, 4] : []), colour])
  }
  for (const [name, cell] of here.flatMap((each) => Object.entries(each.players))) {
    if (here.some((each) => each.name === name && name)) continue
    dot(middleOf(cell), 4.5, INK.label)
    labels.push([name || 'player', middleOf(cell), INK.label])
  }
  for (const { name, colour, state } of here) {
    dot(middleOf(state.position), 8, INK.label)
    dot(middleOf(state.position), 5.5, colour, false)
    if (here.length > 1) labels.push([name, middleOf(state.position), INK.label])
  }
  write(labels.reverse())
  ruler()
}

/** In the screen's own pixels, so that no seam shows between two tiles. */
function land() {
  const [size, dimension] = [view.tile_size, dimensionOf(bot)]
  const corner = (x, z) => camera.pixel(x * size, z * size).map((along) => Math.round(along * devicePixelRatio))
  pen.imageSmoothingEnabled = camera.scale < 1
  for (const [x, z, edition] of view.tiles[dimension] ?? []) {
    const [[left, top], [right, bottom]] = [corner(x, z), corner(x + 1, z + 1)]
    if (right < 0 || bottom < 0 || left > canvas.width || top > canvas.height) continue
    const key = `${dimension} ${x} ${z}`
    if (!tiles.has(key)) tiles.set(key, {})
    const tile = tiles.get(key)
    if (tile.picture) pen.drawImage(tile.picture, left, top, right - left, bottom - top)
    if (tile.edition !== edition && !tile.isLoading && loading < LOADING_AT_ONCE) {
      load(Object.assign(tile, { edition, isLoading: true }), { at: view.events, dimension, tile: [x, z] })
    }
  }
  canvas.setAttribute('aria-busy', loading > 0)
}

async function load(tile, query) {
  loading += 1
  tile.picture = await image('tile', query).catch(() => tile.picture)
  tile.isLoading = false
  loading -= 1
  draw()
}

function trail({ trail: cells, colour }) {
  const follow = (part) => {
    pen.beginPath()
    for (const cell of part) pen.lineTo(...middleOf(cell))
  }
  follow(cells)
  stroke('#ffffff70', 1.25)
  follow(cells.slice(-FRESH_TRAIL))
  stroke('#ffffffa0', 3.5)
  stroke(colour, 2)
}

/** Returns where its label belongs. */
function outline([low, high], colour, dashes) {
  const [[left, top], [right, bottom]] = [camera.pixel(low[0], low[2]), camera.pixel(high[0] + 1, high[2] + 1)]
  pen.beginPath()
  pen.rect(left, top, right - left, bottom - top)
  stroke(`${INK.halo}80`, 3.5)
  pen.setLineDash(dashes)
  stroke(colour, 1.5)
  pen.setLineDash([])
  return [(left + right) / 2, top + 6]
}

function stroke(strokeStyle, lineWidth) {
  Object.assign(pen, { strokeStyle, lineWidth }).stroke()
}

function mark(path, fillStyle, hasEdge = true) {
  Object.assign(pen, { fillStyle, strokeStyle: INK.halo, lineWidth: 2.5 })
  if (hasEdge) pen.stroke(path)
  pen.fill(path)
}

function dot([x, y], radius, colour, hasEdge = true) {
  const path = new Path2D()
  path.arc(x, y, radius, 0, 2 * Math.PI)
  mark(path, colour, hasEdge)
}

/** One that would cover an earlier one is left out. */
function write(labels) {
  const taken = []
  for (const [text, [x, y], fillStyle] of labels) {
    const half = pen.measureText(text).width / 2
    if (taken.some((other) => Math.abs(other.x - x) < other.half + half + 4 && Math.abs(other.y - y) < 14)) continue
    taken.push({ x, y, half })
    Object.assign(pen, { fillStyle, strokeStyle: INK.halo, lineWidth: 3.5, textAlign: 'center' })
    pen.strokeText(text, x, y - 12)
    pen.fillText(text, x, y - 12)
  }
}

function ruler() {
  const blocks = 2 ** Math.ceil(Math.log2(56 / camera.scale))
  const [left, bottom, length] = [14, canvas.clientHeight - 12, blocks * camera.scale]
  pen.beginPath()
  pen.moveTo(left, bottom)
  pen.lineTo(left + length, bottom)
  stroke(INK.halo, 5)
  stroke(INK.label, 2)
  write([[`${blocks} blocks`, [left + length / 2, bottom + 4], INK.label]])
}
