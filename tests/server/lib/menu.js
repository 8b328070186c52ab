// A window's slots and what clicks do to them.
const { resized, less, alike } = require('./stacks')

const OUTSIDE = -999
const OFF_HAND_BUTTON = 40

class Slot {
  // A `whole` slot gives all or nothing. A shift-click on a `backwards` one fills the inventory from its end.
  constructor(
    store,
    index,
    { accepts = () => true, limit = 64, whole = false, backwards = false, onChange, onTake } = {}
  ) {
    Object.assign(this, { store, index, accepts, limit, whole, backwards, onChange, onTake })
  }

  get stack() {
    return this.store[this.index]
  }

  set stack(stack) {
    this.store[this.index] = stack
    this.onChange?.()
  }

  take(count) {
    const taken = this.whole ? this.stack : resized(this.stack, Math.min(count, this.stack.count))
    this.stack = less(this.stack, taken.count)
    this.onTake?.()
    return taken
  }

  // Puts in as much as fits, up to `count`, and returns the rest.
  put(stack, stackSize, count = stack.count) {
    if (!this.accepts(stack) || (this.stack && !alike(this.stack, stack))) return stack
    const held = this.stack?.count ?? 0
    const moved = Math.min(count, Math.min(this.limit, stackSize) - held)
    if (moved > 0) this.stack = resized(stack, held + moved)
    return less(stack, moved)
  }
}

class Menu {
  // `own` come before the player's 36 slots. `prefers(stack)` lists those that a shift-click from the 36 aims for.
  constructor(player, items, { own, after = [], prefers = () => [], onClose, properties = () => [] }) {
    const carried = Array.from({ length: 36 }, (_, index) => new Slot(player.slots, 9 + index))
    Object.assign(this, { player, items, own, carried, prefers, onClose, properties })
    this.slots = [...own, ...carried, ...after]
    this.cursor = null
    this.dragged = new Set()
  }

  sizeOf(stack) {
    return this.items[stack.name].stack_size
  }

  click(index, button, mode) {
    const slot = this.slots[index]
    if (mode === 5) this.drag(slot, button)
    else if (mode <= 1 && index === OUTSIDE) this.dropCursor(button)
    else if (slot)
      [this.pick, this.shift, this.swap, null, this.toss, null, this.gather][mode]?.call(this, slot, button)
  }

  dropCursor(button) {
    if (!this.cursor) return
    const count = button ? 1 : this.cursor.count
    this.player.toss(resized(this.cursor, count))
    this.cursor = less(this.cursor, count)
  }

  pick(slot, button) {
    const { cursor } = this
    if (!cursor) {
      if (slot.stack) this.cursor = slot.take(Math.ceil(slot.stack.count / (button ? 2 : 1)))
    } else if (!slot.accepts(cursor)) {
      const room = this.sizeOf(cursor) - cursor.count
      if (alike(cursor, slot.stack) && slot.stack.count <= room)
        this.cursor = resized(cursor, cursor.count + slot.take(room).count)
    } else if (!slot.stack || alike(cursor, slot.stack)) {
      this.cursor = slot.put(cursor, this.sizeOf(cursor), button ? 1 : cursor.count)
    } else if (cursor.count <= slot.limit) {
      this.cursor = slot.stack
      slot.stack = cursor
    }
  }

  targetsFor(slot) {
    const place = this.carried.indexOf(slot)
    if (place < 0) return slot.backwards ? this.carried.toReversed() : this.carried
    const preferred = this.prefers(slot.stack)
    if (preferred.length) return preferred
    return place < 27 ? this.carried.slice(27) : this.carried.slice(0, 27)
  }

  // A crafting result is taken again and again, while it stays the same and there is room.
  shift(slot) {
    const first = slot.stack
    while (alike(first, slot.stack)) {
      const targets = this.targetsFor(slot)
      let rest = slot.stack
      for (const target of [...targets.filter(t => t.stack), ...targets.filter(t => !t.stack)]) {
        rest &&= target.put(rest, this.sizeOf(rest))
      }
      const moved = slot.stack.count - (rest?.count ?? 0)
      if (!moved) return
      slot.take(moved)
      if (rest && slot.whole) this.player.toss(rest)
    }
  }

  swap(slot, button) {
    if (button !== OFF_HAND_BUTTON && (button < 0 || button > 8)) return
    const other = new Slot(this.player.slots, button === OFF_HAND_BUTTON ? 45 : 36 + button)
    const { stack } = other
    if (stack && (!slot.accepts(stack) || stack.count > slot.limit)) return
    other.stack = slot.stack && slot.take(slot.stack.count)
    if (stack) slot.stack = stack
  }

  toss(slot, button) {
    if (slot.stack && !this.cursor) this.player.toss(slot.take(button ? slot.stack.count : 1))
  }

  drag(slot, button) {
    const [stage, oneEach] = [button & 3, button >> 2]
    if (stage === 0 || !this.cursor) return this.dragged.clear()
    if (stage === 1) return slot && this.dragged.size < this.cursor.count && this.dragged.add(slot)
    const share = oneEach ? 1 : Math.floor(this.cursor.count / this.dragged.size)
    for (const target of this.dragged) this.cursor &&= target.put(this.cursor, this.sizeOf(this.cursor), share)
    this.dragged.clear()
  }

  gather(clicked) {
    if (!this.cursor || clicked.stack) return
    for (const slot of this.slots) {
      const room = this.sizeOf(this.cursor) - this.cursor.count
      if (room && !slot.whole && alike(slot.stack, this.cursor))
        this.cursor = resized(this.cursor, this.cursor.count + slot.take(room).count)
    }
  }
}

module.exports = { Menu, Slot }
