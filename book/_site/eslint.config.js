import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/.*/", "_build/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["book/_site/*.js"], languageOptions: { globals: globals.node } },
];
