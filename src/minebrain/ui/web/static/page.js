// Follows the journal, shows its view at the slider, and passes on what is pressed and typed.

import { read, shareToken, write } from './api.js'
import { showCloseUp } from './closeup.js'
import { chosenBot, showCrew } from './crew.js'
import { showDecisions } from './decisions.js'
import { $, duration, number } from './dom.js'
import { forgetTiles, showMap } from './map.js'
import { showPanels } from './panels.js'
import { isUnderWay, showStatus } from './status.js'

const POLL_MS = 250
const GONE = 'minebrain has stopped serving this page. To look at the run again, use “minebrain view”.'
const OLD_TOKEN = 'This tab cannot steer: the run has a new address. Open the one that minebrain printed, in any tab.'

let server = { events: 0, steerable: false, id: '', land: 0, authorized: false, waiting: [], ending: false, replayed: null }
let chosen = null // an event's number, or null to follow the latest
let view = null
let shown = '' // which view that is
let pending = '' // what a pressed button is bringing about
let isFetching = false
let isGone = false
const trouble = { reading: '', writing: '' }

const wanted = () => Math.min(chosen ?? Infinity, server.events)
const wantedKey = () => `${server.id} ${wanted()} ${server.land}`
const isPaused = () => view.activity.state === 'paused'

/** One request at a time, so that a dragged slider skips to where it is now. */
async function refresh() {
  if (isFetching) return
  isFetching = true
  try {
    for (let key; (key = wantedKey()) !== shown; shown = key) {
      view = await read(`view?at=${wanted()}&page`)
      show()
    }
  } catch (error) {
    complain('reading', error)
  } finally {
    isFetching = false
  }
}

function show() {
  if (!view) return
  const run = { ...server, isGone, isPast: chosen !== null }
  const isLive = server.steerable && !isGone && (!view.result || server.replayed !== null)
  const canSteer = isLive && server.authorized && !server.ending
  const bot = chosenBot(view)
  const moves = isUnderWay(view, run)
  showStatus(view, run, pending)
  showCrew(view, show)
  showPanels(view, bot, { moves, waiting: isGone ? [] : server.waiting, cancel: canSteer && !run.isPast && cancel })
  showDecisions(view.decisions, moves)
  showMap(view, bot)
  showCloseUp(view, bot, { isPast: run.isPast, edition: `${server.id} ${server.land}` })
  $('setting').textContent = [view.brain, view.world].filter(Boolean).join(' · ')
  $('controls').hidden = !canSteer || run.isPast
  $('say').hidden = !canSteer
  $('hold').textContent = isPaused() ? 'Go on' : 'Pause'
  $('hold').disabled = Boolean(pending)
  $('clock').textContent = duration(view.tick)
  $('count').textContent = `event ${number(view.events)} of ${number(server.events)}`
  $('slider').max = server.events
  $('slider').value = wanted()
  $('latest').disabled = !run.isPast
  $('earlier').hidden = !view.decisions_dropped
  $('earlier-chat').hidden = !view.last_line_dropped
  $('trouble').textContent = trouble.reading || (isLive && !server.authorized ? OLD_TOKEN : trouble.writing)
  $('trouble').hidden = !$('trouble').textContent
  document.title = view.goal ? `${view.goal.title} · minebrain` : 'minebrain'
}

function complain(about, error) {
  isGone = error instanceof TypeError // how fetch says that nobody answered
  trouble[about] = isGone ? GONE : (error?.message ?? '')
  if (view || !error) return
  Object.assign($('trouble'), { textContent: trouble[about], hidden: false })
}

function goTo(event) {
  chosen = event < server.events ? event : null
  refresh().then(show)
}

/** Returns whether it was taken. */
async function send(path, text) {
  const error = await write(path, text).then(() => null, (refusal) => refusal)
  complain('writing', error)
  await poll()
  return !error
}

async function press(doing, path, text) {
  pending = doing
  show()
  await send(path, text)
  pending = ''
}

const cancel = (goal) => confirm(`Cancel “${goal.title}”?`) && send('say', `give up goal ${goal.id}`)

async function poll() {
  try {
    const before = server
    server = await read('status')
    if (server.id !== before.id) {
      trouble.writing = ''
      forgetTiles()
    }
    if (server.authorized && !before.authorized) shareToken()
    complain('reading', null)
    await refresh()
  } catch (error) {
    complain('reading', error)
  }
  show()
}

async function follow() {
  await poll()
  setTimeout(follow, isGone ? 4 * POLL_MS : POLL_MS)
}

$('slider').oninput = () => goTo($('slider').valueAsNumber)
$('latest').onclick = () => goTo(Infinity)
$('earlier').onclick = () => goTo(view.decisions[0].event - 1)
$('earlier-chat').onclick = () => goTo(view.last_line_dropped)
$('hold').onclick = ({ detail: clicks }) =>
  clicks < 2 && (isPaused() ? press('Going on…', 'say', 'go on') : press('Pausing…', 'say', 'stop'))
$('quit').onclick = () => confirm('End the run? “minebrain resume” can go on with it.') && press('Ending…', 'quit')
$('say').onsubmit = async (event) => {
  event.preventDefault()
  const line = $('line').value
  $('line').value = '' // at once, so that a second click has nothing to send
  if (!line.trim()) return
  if (await send('say', line)) goTo(Infinity)
  else $('line').value ||= line
}
for (const button of Array.from(document.querySelectorAll('.expand'))) {
  button.addEventListener('click', () => {
    button.setAttribute('aria-pressed', String(button.closest('section').classList.toggle('expanded')))
  })
}
follow()
