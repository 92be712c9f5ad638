// The worker of kernelpad-wasm: runs the C++ command line on Node's files and streams.

import { mkdirSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { isatty } from "node:tty";
import { parentPort } from "node:worker_threads";
import { Engine, type EngineSetup, type Host } from "../engine/engine.ts";

export type FromCommand =
  { type: "started"; interruptFlag: Uint8Array } | { type: "finished"; status: number };

const DESCRIPTORS = { stdout: 1, stderr: 2 };
/** What a shell reports for a command whose reader has gone. */
const EXIT_BROKEN_PIPE = 141;

const neverWoken = new Int32Array(new SharedArrayBuffer(4));

function send(message: FromCommand): void {
  parentPort?.postMessage(message);
}

function sleep(milliseconds: number): void {
  Atomics.wait(neverWoken, 0, 0, milliseconds);
}

/** The main thread ends the process, which this one cannot. */
function finish(status: number): void {
  send({ type: "finished", status });
  sleep(Number.POSITIVE_INFINITY);
}

const host: Host = {
  write(stream, bytes) {
    for (let written = 0; written < bytes.length; ) {
      try {
        written += writeSync(DESCRIPTORS[stream], bytes, written);
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        if (code === "EAGAIN") sleep(1);
        else if (code === "EPIPE") finish(EXIT_BROKEN_PIPE);
        else throw error;
      }
    }
  },

  readFile(path) {
    try {
      return readFileSync(path);
    } catch {
      return undefined;
    }
  },

  writeFile(path, bytes) {
    try {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, bytes);
      return true;
    } catch {
      return false;
    }
  },
};

parentPort?.once("message", async (setup: EngineSetup) => {
  const engine = await Engine.start(setup);
  send({ type: "started", interruptFlag: engine.interruptFlag });
  const colour = isatty(DESCRIPTORS.stderr) && !process.env.NO_COLOR;
  finish(engine.runCommandLine(process.argv.slice(2), colour, host));
});
