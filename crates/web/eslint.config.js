import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const USE_TEXT = "Readers' text must stay text: use `element` or `fill`.";

export default defineConfig(js.configs.recommended, typescript.configs.recommended, {
  files: ["page/**/*.ts", "build/**/*.ts"],
  extends: [typescript.configs.recommendedTypeChecked],
  languageOptions: { parserOptions: { projectService: true } },
  rules: {
    "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    "no-restricted-properties": [
      "error",
      ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
        property,
        message: USE_TEXT,
      })),
    ],
  },
});
