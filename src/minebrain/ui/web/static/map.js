// The world from above, with north at the top: only what the journal tells of.

import { colourOf } from './colours.js'
import { $, words } from './dom.js'

const MONSTER = /zombie|skeleton|creeper|spider|witch|slime|ender|drowned|husk|stray|phantom|illager|bogged|blaze|ghast/
const LEAST_SPAN = 28 // blocks
const MARGIN = 56 // pixels

const canvas = $('map')
const pen = canvas.getContext('2d')
let view = null
let scale = 1 // pixels to a block
let chosenScale = null // the map follows the bot at this, or else fits everything

export function showMap(next) {
  view = next
  draw()
}

function zoom(factor) {
  chosenScale = factor && Math.min(Math.max(scale * factor, 0.02), 48)
  draw()
}

$('zoom-in').onclick = () => zoom(2)
$('zoom-out').onclick = () => zoom(0.5)
$('zoom-fit').onclick = () => zoom(null)
new ResizeObserver(draw).observe(canvas)
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', draw)

/**
 * Sets the scale, and returns the function from a cell to the pixel at its middle.
 * @returns {(cell: number[]) => [number, number]}
 */
function frame(width, height) {
  const bot = view.state?.position ?? [0, 0, 0]
  const blocks = [...view.built, ...view.broken].map(({ at }) => at)
  const cells = chosenScale ? [bot] : [bot, ...view.trail, ...blocks, ...Object.values(view.places)]
  const [x, z] = [0, 2].map((axis) => {
    const low = cells.reduce((least, cell) => Math.min(least, cell[axis]), Infinity)
    const high = cells.reduce((most, cell) => Math.max(most, cell[axis]), -Infinity)
    return { middle: (low + high) / 2, span: Math.max(high - low, LEAST_SPAN) }
  })
  const room = (pixels) => Math.max(pixels - 2 * MARGIN, MARGIN)
  scale = chosenScale ?? Math.min(room(width) / x.span, room(height) / z.span)
  return (cell) => [width / 2 + (cell[0] - x.middle) * scale, height / 2 + (cell[2] - z.middle) * scale]
}

function draw() {
  if (!view) return
  const { clientWidth: width, clientHeight: height } = canvas
  canvas.width = width * devicePixelRatio
  canvas.height = height * devicePixelRatio
  pen.scale(devicePixelRatio, devicePixelRatio)
  const style = getComputedStyle(canvas)
  const tone = (name) => style.getPropertyValue(`--${name}`)
  const pixel = frame(width, height)
  pen.font = `500 11px ${style.fontFamily}`
  pen.lineJoin = pen.lineCap = 'round'

  const labelled = []
  function label(text, [x, y], colour) {
    const half = pen.measureText(text).width / 2
    if (labelled.some((other) => Math.abs(other.x - x) < other.half + half + 4 && Math.abs(other.y - y) < 14)) return
    labelled.push({ x, y, half })
    Object.assign(pen, { strokeStyle: tone('ground'), fillStyle: colour, lineWidth: 3, textAlign: 'center' })
    pen.strokeText(text, x, y - 11)
    pen.fillText(text, x, y - 11)
  }

  const step = grid(pixel, width, height, tone('grid'))
  blocks(pixel)
  trail(pixel, tone('busy'))
  for (const [name, cell] of Object.entries(view.places)) {
    const [x, y] = pixel(cell)
    pen.fillStyle = tone('warn')
    pen.fill(new Path2D(`M${x} ${y - 7}l7 7l-7 7l-7 -7z`))
    label(name, [x, y], tone('warn'))
  }
  for (const { kind, position } of view.mobs) {
    const colour = tone(kind === 'player' ? 'text' : MONSTER.test(kind) ? 'bad' : 'good')
    dot(pixel(position), 4, colour)
    label(words(kind), pixel(position), colour)
  }
  if (view.state?.position) {
    const bot = pixel(view.state.position)
    dot(bot, 16, tone('busy'), 0.18)
    dot(bot, 8, tone('card'))
    dot(bot, 5.5, tone('busy'))
    const [x, y, z] = view.state.position
    $('position').textContent = `x ${x}  y ${y}  z ${z} · grid ${step}`
  } else {
    $('position').textContent = ''
  }
}

/** Lines a power of two apart. Returns how many blocks that is. */
function grid(pixel, width, height, colour) {
  const step = 2 ** Math.max(Math.ceil(Math.log2(24 / scale)), 0)
  const gap = step * scale
  const [left, top] = pixel([-0.5, 0, -0.5]).map((origin) => origin % gap)
  pen.fillStyle = colour
  for (let x = left; x < width; x += gap) pen.fillRect(Math.round(x), 0, 1, height)
  for (let y = top; y < height; y += gap) pen.fillRect(0, Math.round(y), width, 1)
  return step
}

function blocks(pixel) {
  const side = Math.max(scale - 1, 4)
  const square = (cell, size) => [...pixel(cell).map((middle) => middle - size / 2), size, size]
  pen.lineWidth = 1.5
  for (const { block, at } of topmost(view.broken)) {
    pen.strokeStyle = colourOf(block)
    pen.strokeRect(...square(at, side - 1.5))
  }
  for (const { block, at } of topmost(view.built)) {
    pen.fillStyle = colourOf(block)
    pen.fillRect(...square(at, side))
  }
}

function topmost(entries) {
  const columns = new Map()
  for (const entry of entries) {
    const [x, y, z] = entry.at
    if (y >= (columns.get(`${x} ${z}`)?.at[1] ?? y)) columns.set(`${x} ${z}`, entry)
  }
  return columns.values()
}

function trail(pixel, colour) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: 2.5, globalAlpha: 0.65 })
  pen.beginPath()
  for (const cell of view.trail) pen.lineTo(...pixel(cell))
  pen.stroke()
  pen.globalAlpha = 1
}

function dot([x, y], radius, colour, opacity = 1) {
  Object.assign(pen, { fillStyle: colour, globalAlpha: opacity })
  pen.beginPath()
  pen.arc(x, y, radius, 0, 2 * Math.PI)
  pen.fill()
  pen.globalAlpha = 1
}
