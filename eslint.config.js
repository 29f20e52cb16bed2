import js from "@eslint/js";
import globals from "globals";

const UNBUNDLED = {
  "TemplateLiteral TemplateLiteral": "nested template literals",
  "AwaitExpression:not(:function *), ForOfStatement[await=true]:not(:function *)": "top-level await",
  "ImportDefaultSpecifier, ExportDefaultDeclaration, ExportAllDeclaration": "default or star exports",
  "ImportDeclaration[specifiers.length=0]": "an import without names",
  "ExportNamedDeclaration[source=null][specifiers.length>0]": "a list of exports",
  "ExportNamedDeclaration > VariableDeclaration[kind='let']": "an exported variable",
  "ExportNamedDeclaration > VariableDeclaration[declarations.length>1]": "two constants in one export",
  "ExportNamedDeclaration > * > VariableDeclarator[id.type!='Identifier']": "an exported pattern",
  "ImportExpression > Literal[raw=/^'/], ImportDeclaration > Literal[raw=/^'/]": "a path in single quotes",
};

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
        ...Object.entries(UNBUNDLED).map(([selector, what]) => ({
          selector,
          message: `lafz.site.modules, which bundles these scripts for a site, cannot take ${what}.`,
        })),
      ],
    },
  },
  {
    files: ["web/offline/worker/*.js"],
    languageOptions: { sourceType: "script", globals: globals.serviceworker },
  },
];
