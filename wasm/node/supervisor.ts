// Stops the worker's run for Ctrl+C, --timeout and --watch, as core/native does for the native one.

import { write } from "node:fs";
import type { Worker } from "node:worker_threads";
import type { Order, Signals } from "../engine/engine.ts";
import { DESCRIPTORS, stampOf } from "./files.ts";
import { CANCELLATION, EXIT, PHASE } from "./signals.ts";

type Alarm = Extract<Order, { type: "setAlarm" }>;

/** Looking at files, unlike being told of them, works on network and container mounts too. */
const BETWEEN_LOOKS_MS = 100;
const PATIENCE_MS = 1000;

export class Supervisor {
  readonly #worker: Worker;
  readonly #signals: Signals;
  readonly #stamps = new Map<string, string | undefined>();
  #alarm: NodeJS.Timeout | undefined;
  #looks: NodeJS.Timeout | undefined;

  constructor(worker: Worker, signals: Signals) {
    this.#worker = worker;
    this.#signals = signals;
    process.on("SIGINT", () => this.#hearCtrlC());
  }

  setAlarm(alarm: Alarm): void {
    const sayLastWords = () =>
      new Promise((resolve) => write(DESCRIPTORS[alarm.stream], alarm.lastWords, resolve));
    this.#alarm = setTimeout(() => {
      if (Atomics.load(this.#signals.cancellation, 0) === CANCELLATION.none) {
        this.#cancel(CANCELLATION.outOfTime);
      }
      const force = () => this.#endByForce(EXIT.timeout, "SIGKILL", sayLastWords());
      this.#alarm = setTimeout(force, 1000 * alarm.graceSeconds);
    }, 1000 * alarm.seconds);
  }

  clearAlarm(): void {
    clearTimeout(this.#alarm);
  }

  watchFile(path: string, stamp: string | undefined): void {
    if (!this.#stamps.has(path)) this.#stamps.set(path, stamp);
    this.#looks ??= setInterval(() => this.#lookAtFiles(), BETWEEN_LOOKS_MS);
  }

  forgetFiles(): void {
    this.#stamps.clear();
  }

  #lookAtFiles(): void {
    if ([...this.#stamps].every(([path, stamp]) => stampOf(path) === stamp)) return;
    this.forgetFiles();
    this.#cancel(CANCELLATION.fileChanged);
  }

  #cancel(reason: number): void {
    Atomics.store(this.#signals.cancellation, 0, reason);
    Atomics.store(this.#signals.interrupt, 0, 1);
  }

  #hearCtrlC(): void {
    const { phase, interrupt } = this.#signals;
    const before = Atomics.compareExchange(phase, 0, PHASE.running, PHASE.interrupted);
    if (before === PHASE.running) Atomics.store(interrupt, 0, 1);
    else this.#endByForce(EXIT.interrupted, "SIGINT");
  }

  /** Node cannot exit while a thread waits to read or write. Then only a signal ends it. */
  #endByForce(status: number, signal: NodeJS.Signals, lastWords?: Promise<unknown>): void {
    process.removeAllListeners("SIGINT");
    setTimeout(() => process.kill(process.pid, signal), PATIENCE_MS);
    Promise.all([this.#worker.terminate(), lastWords]).then(() => process.exit(status));
  }
}
