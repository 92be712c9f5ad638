// The command's worker: runs the C++ command line on Node's files and streams.

import { parentPort } from "node:worker_threads";
import {
  type CommandLine,
  Engine,
  type EngineSetup,
  type Host,
  type Order,
  type Signals,
} from "../engine/engine.ts";
import {
  codeOf,
  DESCRIPTORS,
  readFile,
  readUpTo,
  sleep,
  stampOf,
  writeAll,
  writeFile,
} from "./files.ts";
import { CANCELLATION, EXIT } from "./signals.ts";

export interface ToCommand {
  readonly setup: EngineSetup;
  readonly commandLine: CommandLine;
}

export type FromCommand =
  | { type: "started"; signals: Signals }
  | Extract<Order, { type: "setAlarm" | "clearAlarm" | "serve" }>
  | { type: "watchFile"; path: string; stamp: string | undefined }
  | { type: "forgetFiles" }
  | { type: "finished"; status: number; complaint?: string };

/** For an editor to finish saving. */
const SETTLING_MS = 100;

function send(message: FromCommand): void {
  parentPort?.postMessage(message);
}

/** Leaves the rest to the main thread, which alone can end the process. */
function handOver(message: FromCommand): void {
  send(message);
  sleep(Number.POSITIVE_INFINITY);
}

function write(stream: "stdout" | "stderr", bytes: Uint8Array): void {
  try {
    writeAll(DESCRIPTORS[stream], bytes);
  } catch (error) {
    // A stream that was closed from the start is one that nobody wants.
    if (codeOf(error) === "EBADF") return;
    if (codeOf(error) === "EPIPE") handOver({ type: "finished", status: EXIT.brokenPipe });
    const complaint = `cannot write the output: ${(error as Error).message}`;
    handOver({ type: "finished", status: EXIT.failure, complaint });
  }
}

function obey(order: Order, { cancellation }: Signals): boolean {
  if (order.type === "watchFile") {
    const stamp = stampOf(order.path);
    send({ ...order, stamp });
    return stamp !== undefined;
  }
  if (order.type === "waitForChange") {
    while (Atomics.load(cancellation, 0) !== CANCELLATION.fileChanged) sleep(SETTLING_MS);
    send({ type: "forgetFiles" });
    sleep(SETTLING_MS);
  } else if (order.type === "serve") {
    handOver(order);
  } else {
    send(order);
  }
  return true;
}

parentPort?.once("message", async ({ setup, commandLine }: ToCommand) => {
  const engine = await Engine.start(setup);
  const { signals } = engine;
  send({ type: "started", signals });
  const host: Host = {
    write,
    readFile,
    readInput: (mostBytes) => readUpTo(DESCRIPTORS.stdin, mostBytes),
    writeFile,
    obey: (order) => obey(order, signals),
  };
  handOver({ type: "finished", status: engine.runCommandLine(commandLine, host) });
});
