import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import { builtinModules } from "node:module";
import ts from "typescript-eslint";

/** The library's folders from the top down. Each may import only those after it. */
const LAYERS = [
  "api",
  "report",
  "adapters",
  "runs",
  "studies",
  "search",
  "learn",
  "validation",
  "stages",
  "backtest",
  "market",
  "numerics",
];
const ENTRY_POINTS = ["cli", "functions", "jobs", "infra", "localstack", "bench", "tests"];
const COMPUTING_BUILTINS = ["crypto", "zlib", "buffer", "util"];

const noOutsideWorld = {
  regex: `^(@aws-sdk/|(node:)?(${builtinModules.filter((name) => !COMPUTING_BUILTINS.includes(name)).join("|")})$)`,
  message: "From studies down, code takes bytes and engines as arguments.",
};

const purity = {
  "no-restricted-globals": ["error", "process", "performance", "fetch", "setTimeout"],
  "no-restricted-properties": [
    "error",
    { object: "Math", property: "random", message: "Use numerics/random." },
    { object: "Date", property: "now", message: "Pass the time in." },
  ],
  "no-restricted-syntax": [
    "error",
    {
      selector: "NewExpression[callee.name='Date'][arguments.length=0]",
      message: "Pass the time in.",
    },
  ],
};

function layerRules(layer, depth) {
  const above = [...ENTRY_POINTS, ...LAYERS.slice(0, depth)].join("|");
  const downOnly = { regex: `^(\\.\\./)+(${above})/`, message: "Imports point down the layers." };
  const pure = depth >= LAYERS.indexOf("studies");
  return {
    files: [`shared/${layer}/**/*.ts`],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: pure ? [downOnly, noOutsideWorld] : [downOnly] },
      ],
      ...(pure ? purity : {}),
    },
  };
}

export default defineConfig(
  { ignores: ["dist", ".venv", ".cache", ".evoquant", "cdk.out", "**/*.generated.ts"] },
  js.configs.recommended,
  ts.configs.recommended,
  { rules: { "no-undef": "off" } },
  {
    files: ["**/*.ts"],
    ignores: ["tests/**", "**/assembly/**"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  {
    files: ["tests/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "ExpressionStatement > CallExpression[callee.object.name='fc']",
          message: "Await it: a property that nobody waits for cannot fail its test.",
        },
      ],
    },
  },
  // AssemblyScript has 64-bit integers.
  { files: ["**/assembly/**"], rules: { "no-loss-of-precision": "off" } },
  LAYERS.map(layerRules),
);
