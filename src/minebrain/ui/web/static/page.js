// Follows the journal, and shows its view at the slider. The slider's place is all that the page keeps.

import { read, write } from './api.js'
import { showDecisions } from './decisions.js'
import { $, duration, number, words } from './dom.js'
import { showMap } from './map.js'
import { isHeld, showPanels } from './panels.js'

const POLL_MS = 250
const GONE = 'minebrain has stopped serving this page. To look at the run again, use “minebrain view”.'

let journal = { events: 0, steerable: false }
let chosen = null // an event's number, or null to follow the latest
let view = null
let isFetching = false
let isGone = false
const trouble = { reading: '', writing: '' }

const wanted = () => Math.min(chosen ?? Infinity, journal.events)

/** One request at a time, so that a dragged slider skips to where it is now. */
async function refresh() {
  if (isFetching) return
  isFetching = true
  try {
    while (view?.events !== wanted()) {
      view = await read(`view?at=${wanted()}`)
      showPanels(view)
      showDecisions(view.decisions)
      showMap(view)
      showFrame()
    }
  } catch (error) {
    complain('reading', error)
  } finally {
    isFetching = false
  }
}

function showFrame() {
  if (!view) return
  const [tone, status] = condition()
  const canSteer = journal.steerable && !view.result && !isGone
  $('status').className = `pill ${tone}`
  $('status').textContent = status
  $('status').title = view.result?.reason ?? ''
  $('setting').textContent = [view.brain, view.world].filter(Boolean).join(' · ')
  $('controls').hidden = !canSteer || chosen !== null
  $('say').hidden = !canSteer
  $('hold').textContent = isHeld(view) ? 'Go on' : 'Pause'
  $('clock').textContent = duration(view.tick)
  $('count').textContent = `event ${number(view.events)} of ${number(journal.events)}`
  $('slider').max = journal.events
  $('slider').value = wanted()
  $('latest').disabled = chosen === null
  $('earlier').hidden = !view.decisions_dropped
  document.title = view.goal ? `${view.goal.title} · minebrain` : 'minebrain'
}

function condition() {
  if (chosen !== null) return ['past', 'Looking back']
  if (view.result) return [view.result.status, words(view.result.status)]
  if (isGone || !journal.steerable) return ['', 'Not ended']
  return isHeld(view) ? ['paused', 'Paused'] : ['live', 'Live']
}

function complain(about, error) {
  isGone = error instanceof TypeError // how fetch says that nobody answered
  trouble[about] = isGone ? GONE : (error?.message ?? '')
  $('trouble').textContent = trouble.reading || trouble.writing
  $('trouble').hidden = !$('trouble').textContent
}

function goTo(event) {
  chosen = event < journal.events ? event : null
  refresh().then(showFrame)
}

/** Returns whether it was taken. */
async function send(path, text) {
  const error = await write(path, text).then(() => null, (refusal) => refusal)
  complain('writing', error)
  return !error
}

async function follow() {
  try {
    journal = await read('status')
    complain('reading', null)
    await refresh()
  } catch (error) {
    complain('reading', error)
  }
  showFrame()
  setTimeout(follow, isGone ? 8 * POLL_MS : POLL_MS)
}

$('slider').oninput = () => goTo($('slider').valueAsNumber)
$('latest').onclick = () => goTo(Infinity)
$('earlier').onclick = () => goTo(view.decisions[0].event - 1)
$('hold').onclick = () => send('say', isHeld(view) ? 'go on' : 'stop')
$('quit').onclick = () => confirm('End the run? “minebrain resume” can go on with it.') && send('quit')
$('say').onsubmit = async (event) => {
  event.preventDefault()
  if ($('line').value.trim() && (await send('say', $('line').value))) {
    $('line').value = ''
    goTo(Infinity)
  }
}
follow()
