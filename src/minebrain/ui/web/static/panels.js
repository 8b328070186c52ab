// Each panel, drawn from a view.

import { $, bar, counted, duration, el, fill, number, twoDigits, words } from './dom.js'

const isOpen = (goal) => ['queued', 'active', 'paused'].includes(goal.state)
const NOTICES = { notice: 'paused', reflex: 'paused', death: 'failed' }

let kept = null // the task that was last scrolled to

/** `moves`: whether the bot is at work. `waiting`: lines that it has yet to take. `cancel`: false if that cannot be. */
export function showPanels(view, bot, { moves, waiting, cancel }) {
  const isLead = bot.name === view.name
  goals(view, moves, cancel)
  plan(bot.plan, moves && (!isLead || view.goal?.state === 'active'), isLead && view.goal && stateOf(view.goal, view, moves))
  stats(bot.state, view)
  inventory((isLead && view.result?.inventory) || (bot.state?.inventory ?? {}), view.colours)
  chat(view, waiting)
}

/** An open goal of a run that does not move is not being worked on, whatever it was last. */
function stateOf(goal, view, moves) {
  if (!isOpen(goal) || moves) return goal.state
  if (view.activity.state === 'paused' && !view.result) return goal.state === 'active' ? 'paused' : goal.state
  return 'unfinished'
}

function goals(view, moves, cancel) {
  const sorted = [...view.goals.filter(isOpen), ...view.goals.filter((goal) => !isOpen(goal)).reverse()]
  const rows = sorted.map((goal) => ({ ...goal, state: stateOf(goal, view, moves), canGo: Boolean(cancel) && isOpen(goal) }))
  fill($('goals'), rows, (goal) => {
    const time = goal.ended === null ? `since ${duration(goal.added)}` : `${duration(goal.added)} to ${duration(goal.ended)}`
    const notes = [time, goal.when, goal.owner && `for ${goal.owner}`, goal.priority !== 'normal' && goal.priority]
    const button = goal.canGo && Object.assign(el('button.small', 'Cancel'), { onclick: () => cancel(goal) })
    if (button) button.setAttribute('aria-label', `Cancel goal ${goal.id}`)
    const title = el('strong', el('span.soft', `#${goal.id} `), goal.title)
    return el(
      'li',
      el('div.row', title, el(`span.pill.${goal.state}`, words(goal.state))),
      el('div.row', el('span.note', notes.filter(Boolean).join(' · ')), button),
      goal.reason && el('span.note', goal.reason)
    )
  })
}

function plan({ tasks: given, ...head }, moves, goalState) {
  const tasks = given.map((task) => (task.status === 'active' && !moves ? { ...task, status: 'halted' } : task))
  const why = tasks.length && goalState && !['active', 'completed'].includes(goalState) ? ` · ${goalState}` : ''
  const finished = tasks.filter((task) => ['done', 'skipped'].includes(task.status)).length
  $('plan-count').textContent = tasks.length ? `${finished} of ${tasks.length} done${why}` : ''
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
    const active = ['active', 'halted'].includes(task.status)
    const body = el(
      'div',
      el('div.row', el('span', task.title), task.change && el('span.repair', `solver: ${task.change}`)),
      active && bar(task.progress),
      active && el('span.note.row', el('span', task.detail), `${Math.floor(task.progress * 100)}%`)
    )
    return Object.assign(el(`li.${task.status}`, el(`span.mark.${task.status}`), body), { title: task.status })
  })
  const current = $('tasks').querySelector('li.active, li.halted')
  if (current !== kept) keepInSight((kept = current), $('plan-window'))
}

/** Unlike scrollIntoView, this never moves the page, nor a list that the pointer is on. */
function keepInSight(row, frame) {
  if (!row || frame.matches(':hover')) return
  const [inner, outer] = [row, frame].map((element) => element.getBoundingClientRect())
  if (inner.top < outer.top || inner.bottom > outer.bottom) frame.scrollTop += inner.top - outer.top - outer.height / 2
}

function stats(state, { cost, deaths }) {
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

function inventory(counts, colours) {
  fill($('inventory'), Object.entries(counts).sort(), ([item, count]) => {
    const swatch = el('span.swatch')
    swatch.style.background = colours[item]
    return el('li', swatch, words(item), el('b', number(count)))
  })
}

function chat(view, waiting) {
  const lines = [
    ...view.chat.map((line) => ({ ...line, source: line.source || line.bot || 'Bot', tone: line.source ? 'active' : 'done' })),
    ...view.notices.map((line) => ({ ...line, source: `${line.bot} ${line.source}`, tone: NOTICES[line.source] }))
  ].sort((a, b) => a.event - b.event)
  const unheard = waiting.map((text) => ({ source: 'You', text, tone: 'queued' }))
  fill($('chat'), [...lines, ...unheard], ({ tick, source, text, tone }) =>
    el(`li.row.${tone}`, el('span', el('b', source), ` ${text}`), el('time', tick === undefined ? 'not heard yet' : duration(tick)))
  )
}
