// Each panel, drawn from a view.

import { colourOf } from './colours.js'
import { $, bar, counted, duration, el, fill, number, twoDigits, words } from './dom.js'

const isOpen = (goal) => ['queued', 'active', 'paused'].includes(goal.state)
const NOTICES = { notice: 'paused', reflex: 'paused', death: 'failed' }

export function showPanels(view) {
  goals(view.goals)
  plan(view.plan)
  stats(view)
  inventory(view.result?.inventory ?? view.state?.inventory ?? {})
  chat(view)
}

/** Goals are waiting, and none is being worked on. */
export const isHeld = ({ goals }) => goals.some(isOpen) && !goals.some((goal) => goal.state === 'active')

function goals(all) {
  fill($('goals'), [...all.filter(isOpen), ...all.filter((goal) => !isOpen(goal)).reverse()], (goal) => {
    const notes = [goal.owner && `for ${goal.owner}`, goal.priority !== 'normal' && goal.priority, goal.reason]
    const heading = el('div.row', el('strong', goal.title), el(`span.pill.${goal.state}`, words(goal.state)))
    return el('li', heading, el('span.note', notes.filter(Boolean).join(' · ')))
  })
}

function plan({ tasks, ...head }) {
  const finished = tasks.filter((task) => ['done', 'skipped'].includes(task.status)).length
  $('plan-count').textContent = tasks.length ? `${finished} of ${tasks.length} done` : ''
  fill($('plan-head'), tasks.length ? [{ ...head, share: finished / tasks.length }] : [], (shown) =>
    el(
      'div.done',
      el('div', shown.title),
      bar(shown.share),
      el('span.note', [shown.by && `Planned by the ${shown.by}`, shown.verdict].filter(Boolean).join(' · ')),
      shown.defects.length &&
        el(
          'details.note',
          el('summary', `The solver found ${counted(shown.defects.length, 'defect')}`),
          ...shown.defects.map((defect) => el('p', defect))
        ),
      ...shown.dropped.map((title) => el('span.note.repair', `Solver dropped: ${title}`))
    )
  )
  fill($('tasks'), tasks, (task) => {
    const active = task.status === 'active'
    const body = el(
      'div',
      el('div.row', el('span', task.title), task.change && el('span.repair', `solver: ${task.change}`)),
      active && bar(task.progress),
      active && el('span.note.row', el('span', task.detail), `${Math.floor(task.progress * 100)}%`)
    )
    return Object.assign(el(`li.${task.status}`, el(`span.mark.${task.status}`), body), { title: task.status })
  })
  keepInSight($('tasks').querySelector('li.active'), $('plan-window'))
}

/** Unlike scrollIntoView, this never moves the page, nor a list that the pointer is on. */
function keepInSight(row, frame) {
  if (!row || frame.matches(':hover')) return
  const [inner, outer] = [row, frame].map((element) => element.getBoundingClientRect())
  if (inner.top < outer.top || inner.bottom > outer.bottom) frame.scrollTop += inner.top - outer.top - outer.height / 2
}

function stats({ state, cost, deaths }) {
  const minutes = state && (((state.time_of_day + 6000) % 24000) * 60) / 1000
  const money = cost.money ? ` · ${cost.money.toFixed(cost.money < 1 ? 4 : 2)} spent` : ''
  const entries = [
    { name: 'Health', value: state && `${Math.ceil(state.health)}`, share: (state?.health ?? 0) / 20 },
    { name: 'Food', value: state && `${state.food}`, share: (state?.food ?? 0) / 20 },
    {
      name: `Day ${state?.day ?? 1}`,
      value: state && `${twoDigits(minutes / 60)}:${twoDigits(minutes % 60)}`,
      note: counted(deaths, 'death')
    },
    { name: 'Cost so far', value: counted(cost.model_calls, 'call'), note: counted(cost.tokens, 'token') + money }
  ]
  fill($('stats'), entries, ({ name, value, share, note }) =>
    el(`div.${name.toLowerCase()}`, el('dt', name), el('dd', value ?? '–', note ? el('span.note', note) : bar(share)))
  )
}

function inventory(counts) {
  fill($('inventory'), Object.entries(counts).sort(), ([item, count]) => {
    const swatch = el('span.swatch')
    swatch.style.background = colourOf(item)
    return el('li', swatch, words(item), el('b', number(count)))
  })
}

function chat(view) {
  const lines = [
    ...view.chat.map((line) => ({ ...line, source: line.source || 'Bot', tone: line.source ? 'active' : 'done' })),
    ...view.notices.map((line) => ({ ...line, tone: NOTICES[line.source] }))
  ].sort((a, b) => a.tick - b.tick)
  fill($('chat'), lines, ({ tick, source, text, tone }) =>
    el(`li.row.${tone}`, el('span', el('b', source), ` ${text}`), el('time', duration(tick)))
  )
}
