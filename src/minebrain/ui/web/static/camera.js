// What part of the land the map shows, and moving it by mouse, fingers or keys.

const clamp = (value, least, most) => Math.min(Math.max(value, least), most)
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }

export class Camera {
  x = 0 // the block in the middle
  z = 0
  scale = 6 // pixels to a block
  mode = 'follow' // the bot; or 'fit' all that it did; or 'free'

  constructor(canvas, onMove, onTap) {
    this.canvas = canvas
    this.onMove = onMove
    const pointers = new Map()
    let travelled = 0
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId)
      pointers.set(event.pointerId, [event.offsetX, event.offsetY])
      travelled = 0
    }
    canvas.onpointermove = ({ pointerId, offsetX, offsetY }) => {
      if (!pointers.has(pointerId)) return
      const [x, y] = pointers.get(pointerId)
      const other = [...pointers].find(([id]) => id !== pointerId)?.[1]
      pointers.set(pointerId, [offsetX, offsetY])
      travelled += Math.hypot(offsetX - x, offsetY - y)
      if (other) {
        const gap = (px, py) => Math.max(Math.hypot(px - other[0], py - other[1]), 1)
        this.zoom(gap(offsetX, offsetY) / gap(x, y), other)
      } else if (travelled > 4) this.pan(offsetX - x, offsetY - y)
    }
    canvas.onpointerup = ({ pointerId, offsetX, offsetY }) => {
      if (pointers.delete(pointerId) && travelled <= 4) onTap(this.blockAt([offsetX, offsetY]))
    }
    canvas.onpointercancel = ({ pointerId }) => pointers.delete(pointerId)
    canvas.onwheel = (event) => {
      event.preventDefault()
      this.zoom(2 ** (-clamp(event.deltaY, -100, 100) / 250), [event.offsetX, event.offsetY])
    }
    canvas.onkeydown = (event) => {
      if (!Object.hasOwn(ARROWS, event.key)) return
      event.preventDefault()
      this.pan(ARROWS[event.key][0] * 40, ARROWS[event.key][1] * 40)
    }
  }

  /** @returns {[number, number]} */
  pixel(x, z) {
    const { clientWidth, clientHeight } = this.canvas
    return [clientWidth / 2 + (x - this.x) * this.scale, clientHeight / 2 + (z - this.z) * this.scale]
  }

  blockAt([left, top]) {
    const { clientWidth, clientHeight } = this.canvas
    return [this.x + (left - clientWidth / 2) / this.scale, this.z + (top - clientHeight / 2) / this.scale]
  }

  pan(right, down) {
    Object.assign(this, { x: this.x - right / this.scale, z: this.z - down / this.scale, mode: 'free' })
    this.onMove()
  }

  /** The block at the pixel `about` stays there, unless the bot is being followed. */
  zoom(factor, about = null) {
    const before = about && this.blockAt(about)
    this.scale = clamp(this.scale * factor, 0.01, 40)
    if (this.mode === 'fit') this.mode = 'free'
    if (about && this.mode === 'free') {
      const after = this.blockAt(about)
      this.x += before[0] - after[0]
      this.z += before[1] - after[1]
    }
    this.onMove()
  }

  fit(cells) {
    const [x, z] = [0, 2].map((axis) => {
      const low = cells.reduce((least, cell) => Math.min(least, cell[axis]), Infinity)
      const high = cells.reduce((most, cell) => Math.max(most, cell[axis]), -Infinity)
      return { middle: (low + high) / 2, span: Math.max(high - low, 32) }
    })
    const scale = 0.8 * Math.min(this.canvas.clientWidth / x.span, this.canvas.clientHeight / z.span)
    Object.assign(this, { x: x.middle, z: z.middle, scale: scale || this.scale })
  }
}
