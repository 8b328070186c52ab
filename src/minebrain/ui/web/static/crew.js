// The bots of a run, and the one whose plan, inventory and surroundings are shown.

import { $, el, fill, words } from './dom.js'

let chosen = '' // a member's name, or none for the lead

/** The lead first. Each has its own state, plan and trail. */
export const botsOf = (view) =>
  [view, ...Object.values(view.members)].map((bot, index) => ({ ...bot, colour: view.crew_colours[index] }))

export const chosenBot = (view) => botsOf(view).find((bot) => bot.name === chosen) ?? botsOf(view)[0]

export function showCrew(view, onChoice) {
  const bots = botsOf(view)
  $('crew-panel').hidden = bots.length < 2
  const rows = bots.map(({ name, colour, state, activity, actions }) => ({
    name,
    colour,
    health: state && `health ${Math.ceil(state.health)}`,
    work: view.assignments[name] ?? (actions.at(-1)?.ok === null ? actions.at(-1).action : activity.state || 'idle'),
    isChosen: name === chosenBot(view).name
  }))
  fill($('crew'), rows, ({ name, colour, health, work, isChosen }) => {
    const dot = el('span.dot')
    dot.style.background = colour
    const heading = el('span.row', el('strong', name), el('span.note', health))
    const button = el('button', dot, el('span', heading, el('span.note', view.result ? '' : words(work))))
    button.setAttribute('aria-pressed', isChosen)
    button.onclick = () => {
      chosen = name
      onChoice()
    }
    return el('li', button)
  })
}
