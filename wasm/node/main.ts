// kernelpad-wasm. The command runs in a worker, so that this thread is free to hear Ctrl+C.

import { readFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import type { EngineSetup } from "../engine/engine.ts";
import { chooseVariant } from "../engine/variants.ts";
import type { FromCommand } from "./command.ts";

const EXIT_FAILURE = 1;
const STACK_MB = 16;

/** The first Ctrl+C asks the script to stop; a second finds no handler and ends the process. */
function stopOnCtrlC(interruptFlag: Uint8Array): void {
  process.once("SIGINT", () => Atomics.store(interruptFlag, 0, 1));
}

const worker = new Worker(new URL("./command.js", import.meta.url), {
  argv: process.argv.slice(2),
  resourceLimits: { stackSizeMb: STACK_MB },
});
worker.on("message", (message: FromCommand) => {
  if (message.type === "started") stopOnCtrlC(message.interruptFlag);
  else process.exit(message.status);
});
worker.on("error", (error) => {
  console.error("kernelpad-wasm: internal error:", error);
  process.exit(EXIT_FAILURE);
});

// The module compiles here while the worker starts. Node starts threads on demand, so none wait.
const variant = chooseVariant(true);
const module = new WebAssembly.Module(readFileSync(new URL(variant.wasmUrl)));
worker.postMessage({ variant, module, readyThreads: 0 } satisfies EngineSetup);
