const js = require('@eslint/js')
const globals = require('globals')

module.exports = [
  { ignores: ['**/node_modules/', '.venv/', 'venv/', 'dist/', 'runs/'] },
  js.configs.recommended,
  { rules: { eqeqeq: ['error', 'smart'], 'no-var': 'error', 'prefer-const': 'error' } },
  { ignores: ['src/minebrain/ui/**'], languageOptions: { sourceType: 'commonjs', globals: globals.node } },
  { files: ['src/minebrain/ui/**/*.js'], languageOptions: { globals: globals.browser } }
]
