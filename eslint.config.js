import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["web/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["web/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["web/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "TemplateLiteral TemplateLiteral",
          message: "rjsmin, which strips these scripts for the site, misreads nested template literals.",
        },
      ],
    },
  },
  {
    files: ["web/offline/worker/*.js"],
    languageOptions: { sourceType: "script", globals: globals.serviceworker },
  },
];
