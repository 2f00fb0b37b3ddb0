// `run` installs these packages outside the checkout, and NODE_PATH finds them.
const globals = require("globals");

module.exports = [
  require("@eslint/js").configs.recommended,
  { ignores: ["**/examples/**"], languageOptions: { globals: globals.browser } },
  { files: ["**/examples/**/*.{js,mjs}"], languageOptions: { globals: globals.nodeBuiltin } },
];
