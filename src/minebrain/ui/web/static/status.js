// How the bot and the run are, in words. It is all stated by the journal or the server; nothing is guessed.

import { $, el, fill, words } from './dom.js'

const STATES = {
  working: ['active', 'Working'],
  paused: ['paused', 'Paused'],
  waiting: ['queued', 'Waiting'],
  standing_by: ['active', 'Standing by'],
  idle: ['queued', 'Idle'],
  asking: ['paused', 'Needs an answer'],
  reconnecting: ['failed', 'Reconnecting']
}
const REQUESTS = { action: 'choose an action', plan: 'plan', goal: 'read the goal', desk: 'answer chat' }
const lookUp = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined)

let asked = { model: '', since: 0 }

/** `run` is the server's status with `isGone` and `isPast`; `pending` what a pressed button is bringing about. */
export function showStatus(view, run, pending) {
  const [tone, name, detail] = condition(view, run, pending)
  $('status').className = `pill ${tone}`
  $('status').textContent = name
  $('doing').textContent = detail ?? ''
  const ending = run.isPast || run.replayed !== null ? null : howItEnded(view, run)
  $('ending').hidden = !ending
  $('ending').className = view.result?.status ?? 'paused'
  fill($('ending'), ending ? [ending] : [], ({ reason, command }) =>
    el('div', el('span', reason), command && el('span.command', 'To go on: ', el('code', command), copyButton(command)))
  )
}

/** Whether anything moves at the moment that is shown. */
export const isUnderWay = (view, run) =>
  !view.result && view.activity.state !== 'paused' && (run.isPast || !run.isGone)

function condition(view, run, pending) {
  if (run.isPast) return ['past', 'Looking back', view.result ? '' : lookUp(STATES, view.activity.state)?.[1]]
  if (run.replayed !== null && !run.isGone) {
    return ['paused', 'Resuming', `Making the run’s world again: ${Math.floor(run.replayed * 100)}%`]
  }
  if (view.result) return [view.result.status, words(view.result.status)]
  if (run.isGone) return ['failed', 'Disconnected']
  if (run.ending || pending) return ['paused', run.ending ? 'Ending…' : pending]
  const { state, until } = view.activity
  const model = [...new Set([view, ...Object.values(view.members)].flatMap((bot) => bot.activity.model))]
  const [tone, name] = lookUp(STATES, state) ?? ['queued', run.steerable ? 'Starting' : 'No end recorded']
  if (!run.steerable) return ['queued', 'No end recorded', state && `Last known: ${name.toLowerCase()}`]
  const question = state === 'asking' && view.chat.findLast((line) => !line.source)?.text
  return [tone, name, waitForModel(model) || question || (until && `until ${until}`) || '']
}

function waitForModel(requests) {
  const model = requests.map((name) => lookUp(REQUESTS, name) ?? name).join(' and ')
  if (model !== asked.model) asked = { model, since: Date.now() }
  const seconds = Math.floor((Date.now() - asked.since) / 1000)
  return model && `Waiting for the model to ${model}${seconds ? ` (${seconds} s)` : ''}`
}

function howItEnded(view, run) {
  const command = `${view.resume} --web`
  if (view.result) {
    return { reason: view.result.reason, command: ['stopped', 'out_of_budget'].includes(view.result.status) && command }
  }
  if (run.isGone) return { reason: 'minebrain went away without ending the run.', command }
  return !run.steerable && { reason: 'The journal has no end: the run is still going, or it was killed.', command }
}

function copyButton(text) {
  const button = el('button', 'Copy')
  button.onclick = () => navigator.clipboard.writeText(text).then(() => (button.textContent = 'Copied'))
  return button
}
