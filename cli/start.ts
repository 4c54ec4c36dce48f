#!/usr/bin/env node
// Keeps compiled code between starts. It must be asked for before the command's bundle is loaded.
import { createRequire, enableCompileCache } from "node:module";
import { homedir } from "node:os";
import path from "node:path";

// Not Node's default, the temporary folder, where other users could plant code. Threads read the variable.
process.env.NODE_COMPILE_CACHE ??= path.join(homedir(), ".cache/evoquant/code");
enableCompileCache();
createRequire(__filename)("./main.js");
