// build/bin/kernelpad-wasm

import { runCommand } from "./process.ts";

runCommand("kernelpad-wasm");
