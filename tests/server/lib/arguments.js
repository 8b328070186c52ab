// Reads a command's arguments, in vanilla's syntax.
const { Vec3 } = require('vec3')
const { Refusal } = require('./link')
const { stackOf } = require('./stacks')
const { entryId, plain } = require('./text')

const bare = name => name.replace(/^minecraft:/, '')

// "name[a=1,b=2]" as ["name", [["a", "1"], ["b", "2"]]]
function withOptions(word) {
  const [, name, options] = /^([^[]*)(?:\[(.*)\])?/.exec(word)
  return [bare(name), options ? options.split(',').map(pair => pair.split('=').map(part => bare(part.trim()))) : []]
}

// Of item[enchantments={levels:{fortune:3}},potion_contents={potion:water},custom_name='"Digger"'], without spaces.
function componentsIn({ registry, rules }, word) {
  const [, type, levels] = /(\w*enchantments)=\{levels:\{(.*?)\}/.exec(word) ?? []
  const [, potion] = /potion_contents=\{potion:(\w+)/.exec(word) ?? []
  const [, name] = /custom_name='"(.*?)"'/.exec(word) ?? []
  const enchantments = [...(levels ?? '').matchAll(/(\w+):(\d+)/g)].map(([, name, level]) => ({
    id: entryId(registry, 'enchantment', name),
    level: Number(level)
  }))
  return [
    type && { type, data: { enchantments, showTooltip: true, showInTooltip: true } },
    potion && { type: 'potion_contents', data: { potionId: rules.knowledge.potions.indexOf(potion), customEffects: [] } },
    name && { type: 'custom_name', data: plain(name) }
  ].filter(Boolean)
}

// Of {maxUses:12,buy:{id:emerald,count:1},sell:{id:bread,count:6}}, with or without a buyB.
function offerIn([, uses, stacks]) {
  const price = [...stacks.matchAll(/id:(\w+),count:(\d+)/g)].map(([, name, count]) => stackOf(name, Number(count)))
  return { goods: price.pop(), price, uses: Number(uses), used: 0 }
}

module.exports = class Arguments {
  constructor(serv, line, sender) {
    Object.assign(this, { serv, sender, words: line.trim().split(/ +/), origin: sender?.position ?? serv.spawnPoint })
  }

  get left() {
    return this.words.length
  }

  word(choices) {
    const word = this.words.shift()
    if (word === undefined) throw new Refusal('An argument is missing')
    if (choices && !choices.includes(word)) throw new Refusal(`Expected ${choices.join(' or ')}, not ${word}`)
    return word
  }

  rest() {
    return this.words.splice(0).join(' ')
  }

  number(word = this.word()) {
    if (!/^-?(\d+\.?\d*|\.\d+)$/.test(word)) throw new Refusal(`Expected a number, not ${word}`)
    return Number(word)
  }

  // A whole x or z means the middle of the block.
  point() {
    return new Vec3(
      ...['x', 'y', 'z'].map(axis => {
        const word = this.word()
        if (word.startsWith('~')) return this.origin[axis] + this.number(word.slice(1) || '0')
        return this.number(word) + (axis === 'y' || word.includes('.') ? 0 : 0.5)
      })
    )
  }

  cell() {
    return this.point().floored()
  }

  known(table, what, name = bare(this.word())) {
    if (!Object.hasOwn(table, name)) throw new Refusal(`Unknown ${what} ${name}`)
    return name
  }

  block() {
    const word = this.word()
    const [name, props] = withOptions(word)
    const state = this.serv.states.named(
      this.known(this.serv.registry.blocksByName, 'block', name),
      Object.fromEntries(props)
    )
    if (!state || props.some(([key]) => !(key in state.props))) throw new Refusal(`There is no block state ${word}`)
    return state
  }

  item() {
    const word = this.word()
    const [name, components] = withOptions(word)
    return stackOf(
      this.known(this.serv.rules.items, 'item', name),
      1,
      this.number(Object.fromEntries(components).damage ?? '0'),
      componentsIn(this.serv, word)
    )
  }

  entities() {
    const { serv } = this
    const distance = entity => entity.position.distanceTo(this.origin)
    const [name, filters] = withOptions(this.word())
    const selectors = {
      '@e': () => serv.allOf(() => true),
      '@a': () => [...serv.players],
      '@p': () => serv.players.toSorted((a, b) => distance(a) - distance(b)).slice(0, 1),
      '@s': () => [this.sender].filter(Boolean)
    }
    if (!name.startsWith('@') && !serv.playerNamed(name)) throw new Refusal(`No player ${name} is online`)
    let found = name.startsWith('@') ? selectors[this.known(selectors, 'selector', name)]() : [serv.playerNamed(name)]
    for (const [key, value = ''] of filters) {
      const is = actual => (value.startsWith('!') ? actual !== bare(value.slice(1)) : actual === value)
      const [least, most] = value.split('..')
      const tests = {
        type: entity => is(entity.kind),
        name: entity => is(entity.username ?? entity.customName),
        distance: entity => distance(entity) >= Number(least) && distance(entity) <= Number(most || Infinity),
        limit: (_, index) => index < Number(value)
      }
      found = found.filter(tests[this.known(tests, 'selector option', key)])
    }
    return found
  }

  players() {
    return this.left ? this.entities().filter(entity => entity.kind === 'player') : [this.sender].filter(Boolean)
  }

  // The few tags of a summoned entity's NBT that we honour.
  traits() {
    const nbt = this.rest()
    const tag = (name, value = '(-?[\\d.]+|true)') => new RegExp(`\\b${name}: *${value}`).exec(nbt)?.[1]
    const number = name => tag(name) && Number(tag(name))
    const flag = name => ['1', 'true'].includes(tag(name))
    return {
      name: tag('CustomName', `['"](?:\\{"text": *)?\\\\?"?([^"'\\\\]+)`),
      baby: flag('IsBaby') || number('Age') < 0,
      owner: tag('Owner', '(.)') && '00000000-0000-0000-0000-000000000001',
      still: flag('NoAI'),
      health: number('Health'),
      color: number('Color'),
      sheared: flag('Sheared'),
      profession: tag('profession', '(\\w+)'),
      offers: [...nbt.matchAll(/\{maxUses:(\d+),(.*?\})\}/g)].map(offerIn),
      item:
        tag('id', '"([\\w:]+)"') &&
        stackOf(this.known(this.serv.rules.items, 'item', bare(tag('id', '"([\\w:]+)"'))), number('[cC]ount'))
    }
  }
}
