const project = {
  testEnvironment: "node",
  transform: { "^.+\\.(ts|js|mjs)$": ["@swc/jest", { jsc: { target: "esnext" } }] },
  // These packages ship only as ES modules, which jest cannot require untransformed.
  transformIgnorePatterns: [
    "/node_modules/(?!@middy|@hono|hono|commander|fast-check|pure-rand|hyparquet|hysnappy|@uwdata|p-map|p-limit|p-retry|is-network-error|yocto-queue)",
    "<rootDir>/dist/",
  ],
  moduleNameMapper: {
    "^evoquant$": "<rootDir>/index.ts",
    "^@middy/(core|util)$": "<rootDir>/node_modules/@middy/$1/index.js",
  },
  // Looking up a global in jest's sandbox is slow enough to dominate numerical loops.
  sandboxInjectedGlobals: ["Math", "Number", "Infinity"],
  roots: ["<rootDir>/tests"],
  setupFiles: ["<rootDir>/tests/support/offline.ts"],
};

module.exports = {
  testTimeout: 120_000,
  maxWorkers: "100%",
  projects: [
    { ...project, displayName: "unit", testPathIgnorePatterns: ["/tests/(peers|stack)/"] },
    { ...project, displayName: "peers", roots: ["<rootDir>/tests/peers"] },
    {
      ...project,
      displayName: "stack",
      roots: ["<rootDir>/tests/stack"],
      globalSetup: "<rootDir>/tests/stack/support/global-setup.ts",
      globalTeardown: "<rootDir>/tests/stack/support/global-teardown.ts",
    },
  ],
};
