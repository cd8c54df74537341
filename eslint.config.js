import js from "@eslint/js";
import globals from "globals";

const STATIC = "ls_mbcoref/server/app/static";

export default [
  { ignores: [".venv", "build", "dist", "mbcoref-data"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error" } },
  { files: [`${STATIC}/**`], languageOptions: { globals: globals.browser } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
  {
    files: [`${STATIC}/**`],
    ignores: [`${STATIC}/adapter/**`],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "Identifier[name=/^(Htx|dataManager|APP_SETTINGS)$/], Literal[value=/\\.(lsf|htx|ant)-/]",
          message: "Only adapter/ may touch Label Studio's internals.",
        },
      ],
    },
  },
];
