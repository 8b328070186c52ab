// Block states: { id, name, props, shapes, facts }, with properties as vanilla's strings. Equal states are one object.
module.exports = function (registry, rules) {
  const Block = require('prismarine-block')(registry)
  const known = []
  const valuesOf = property => (property.type === 'bool' ? ['true', 'false'] : property.values)

  function byId(id) {
    if (!known[id]) {
      const block = Block.fromStateId(id, 0)
      const props = Object.fromEntries(
        Object.entries(block.getProperties()).map(([key, value]) => [key, String(value)])
      )
      const cube = String(block.shapes) === '0,0,0,1,1,1'
      known[id] = {
        id,
        name: block.name,
        props,
        shapes: block.shapes,
        cube,
        opaque: cube && !block.transparent,
        facts: rules.blocks[block.name]
      }
    }
    return known[id]
  }

  // Properties that the block does not have are ignored. A value that it cannot take gives undefined.
  function named(name, props = {}) {
    const block = registry.blocksByName[name]
    const wanted = { ...byId(block.defaultState).props, ...props }
    let offset = 0
    for (const property of block.states) {
      const index = valuesOf(property).indexOf(String(wanted[property.name]))
      if (index < 0) return undefined
      offset = offset * property.num_values + index
    }
    return byId(block.minStateId + offset)
  }

  return { byId, named, changed: (state, props) => named(state.name, { ...state.props, ...props }), AIR: named('air') }
}
