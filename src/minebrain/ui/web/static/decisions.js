// The timeline, and for one decision the exact prompt, the reply and the result.

import { read } from './api.js'
import { $, counted, duration, el, fill, words } from './dom.js'

const ASKED = { action: 'Ask for an action', plan: 'Plan', goal: 'Read the goal', desk: 'Answer chat' }
const OUTCOMES = { active: 'Still running', halted: 'Interrupted', done: 'Worked', failed: 'Failed' }

function outcomeOf({ ok, interrupted }, moves) {
  if (interrupted || (ok === null && !moves)) return 'halted'
  return ok === null ? 'active' : ok ? 'done' : 'failed'
}

export function showDecisions(decisions, moves) {
  const rows = decisions.toReversed().map((decision) => ({ ...decision, outcome: outcomeOf(decision, moves) }))
  fill($('decisions'), rows, (decision) => {
    const [name, rest] = titleOf(decision)
    const { outcome } = decision
    const heading = el('span.row', el('span', el('strong', name), ` ${rest}`), el('time', duration(decision.tick)))
    const note = [decision.bot, decision.by, decision.result || decision.thinking].filter(Boolean).join(' · ')
    const button = el('button', el(`span.mark.${outcome}`), el('span', heading, el('span.note', note)))
    button.setAttribute('aria-description', outcome)
    button.onclick = () => open(decision)
    return el('li', button)
  })
}

function titleOf({ kind, title }) {
  if (kind !== 'action' || !title) return [Object.hasOwn(ASKED, kind) ? ASKED[kind] : kind, title]
  const [name, ...rest] = title.split(' ')
  return [name, rest.join(' ')]
}

async function open(decision) {
  const requests = await Promise.all(decision.calls.map(request)).catch(() => [
    el('h3', 'Prompt and reply'),
    el('p.soft', 'They could not be fetched. Open the run with “minebrain view”.')
  ])
  $('detail-title').textContent = titleOf(decision).join(' ')
  $('detail-body').replaceChildren(
    el('h3', 'Result'),
    el('p', el(`span.pill.${decision.outcome}`, OUTCOMES[decision.outcome]), ` ${decision.result}`),
    ...(decision.tasks.length ? [el('h3', 'Tasks'), el('ol', ...decision.tasks.map((task) => el('li', task)))] : []),
    ...(decision.thinking ? [el('h3', 'Thinking'), el('p', decision.thinking)] : []),
    ...(requests.length ? requests : [el('h3', 'Prompt'), el('p.soft', 'None: no model was asked for this.')])
  )
  $('detail').showModal()
}

async function request([number, fixedIn], index, all) {
  const [call, { fixed }] = await Promise.all([read(`event?at=${number}`), read(`event?at=${fixedIn}`)])
  const tokens = counted((call.input_tokens ?? 0) + (call.output_tokens ?? 0), 'token')
  const facts = [call.model, tokens, words(String(call.verdict ?? call.ending)), call.reason]
  return el(
    'div',
    el('h3', all.length > 1 ? `Request ${index + 1} of ${all.length}` : 'Request'),
    el('span.note', facts.filter(Boolean).join(' · ')),
    exactly('System message', fixed, false),
    exactly('User message', [call.changing, call.feedback, call.reminder].filter(Boolean).join('\n\n'), true),
    exactly('Reply', call.reply, true)
  )
}

function exactly(name, text, open) {
  return Object.assign(el('details', el('summary', name), el('pre', text)), { open })
}
