// A colour for a block or an item, guessed from its name. The first match wins.

const COLOURS = Object.entries({
  diamond: '#4fd8d0',
  'emerald|leaves|sapling|grass|cactus|cane|seeds|moss': '#58a846',
  'gold|torch|wheat|bread|hay': '#efc53f',
  'redstone|brick|apple|beef|pork|mutton|chicken|flesh|_bed': '#cf5547',
  'lapis|water': '#3f6fd8',
  'copper|lava|carrot|pumpkin|leather': '#d97f45',
  'raw_iron|iron_ore': '#d3a98b',
  'iron|bucket|shears|wool|snow|bone|feather|string': '#c9cdd1',
  'coal|obsidian|flint|deepslate': '#53565e',
  'glass|ice': '#a5d6e6',
  sand: '#dbcd96',
  'stone|furnace|gravel|andesite|diorite|granite|tuff': '#8b9096',
  'log|dirt|farmland': '#85603a',
  'planks|wood|stick|table|chest|door|fence|slab|stairs|ladder': '#b98f52'
}).map(([pattern, colour]) => ({ pattern: new RegExp(pattern), colour }))

export const colourOf = (name) => COLOURS.find(({ pattern }) => pattern.test(name))?.colour ?? '#9a86b8'
