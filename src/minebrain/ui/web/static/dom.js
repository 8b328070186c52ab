// Everything is built from elements and text nodes, so no text can become markup.

/** @returns {any} */
export const $ = (id) => document.getElementById(id)

/** An element from 'tag.class.class' and its children. Empty children are left out. */
export function el(kind, ...children) {
  const [tag, ...classes] = kind.split('.')
  const element = document.createElement(tag)
  element.className = classes.join(' ')
  element.append(...children.filter(Boolean))
  return element
}

const made = new WeakMap()

/** Show one element for each item. Those that have not changed stay, and so do focus, selection and a click begun. */
export function fill(parent, items, make) {
  const old = made.get(parent) ?? new Map()
  const fresh = new Map()
  for (const item of items) {
    let key = JSON.stringify(item)
    while (fresh.has(key)) key += '+'
    fresh.set(key, old.get(key) ?? make(item))
  }
  for (const [key, element] of old) if (!fresh.has(key)) element.remove()
  let next = parent.firstChild
  for (const element of fresh.values()) {
    if (element === next) next = next.nextSibling
    else parent.insertBefore(element, next)
  }
  made.set(parent, fresh)
}

export function bar(share) {
  const full = el('div')
  full.style.width = `${Math.min(Math.max(share, 0), 1) * 100}%`
  return el('div.bar', full)
}

export const words = (name) => name.replaceAll('_', ' ')
export const number = (count) => count.toLocaleString('en')
export const counted = (count, thing) => `${number(count)} ${thing}${count === 1 ? '' : 's'}`
export const twoDigits = (count) => String(Math.floor(count)).padStart(2, '0')

export function duration(ticks) {
  const seconds = ticks / 20
  const minutes = Math.floor(seconds / 60)
  const start = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}`
  return `${start}:${twoDigits(seconds % 60)}`
}
