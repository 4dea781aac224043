import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["page/**", "tests/**"], languageOptions: { globals: globals.browser } },
  { files: ["page/worker.js"], languageOptions: { globals: globals.worker, sourceType: "script" } },
  { files: ["page/**"], languageOptions: { globals: { emulators: "readonly", Module: "readonly" } } },
  { files: ["tools/**", "tests/**"], languageOptions: { globals: globals.node } },
];
