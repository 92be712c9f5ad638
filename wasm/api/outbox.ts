import type { RunEvent } from "./protocol.ts";

/** Up to this many events in a burst are each sent at once. */
const BURST = 1000;
/** A longer burst is sent in batches this far apart. */
const BATCH_MS = 10;
/** The most that the receiver is asked to take: about 16 MB of text a second. */
const CHARACTERS_PER_MS = 16_000;
const BATCH_COST = BATCH_MS * CHARACTERS_PER_MS;
/** The receiver's work for any event, as a number of characters. */
const EVENT_COST = 100;

/**
 * Carries a run's events out of its worker, at a rate that leaves the page responsive.
 *
 * A run never yields, so no timer can send a batch and no reply can slow the sender. Instead the
 * run itself calls `flushIfDue`, and a script that prints too fast is made to wait.
 */
export class Outbox {
  readonly #send: (events: RunEvent[]) => void;
  #events: RunEvent[] = [];
  #cost = 0;
  #allowance = BURST;
  #lastSent = performance.now();
  #busyUntil = 0;

  constructor(send: (events: RunEvent[]) => void) {
    this.#send = send;
  }

  /** `size` is the event's length as text. */
  add(event: RunEvent, size: number): void {
    const last = this.#events.at(-1);
    if (event.type === "output" && last?.type === "output" && last.stream === event.stream) {
      last.text += event.text;
    } else {
      this.#events.push(event);
      this.#cost += EVENT_COST;
    }
    this.#cost += size;
    if (this.#allowance >= 1 || this.#cost >= BATCH_COST) this.flush();
    else this.flushIfDue();
  }

  /** Says whether nothing is left. */
  flushIfDue(): boolean {
    if (performance.now() - this.#lastSent >= BATCH_MS) this.flush();
    return this.#events.length === 0;
  }

  flush(): void {
    if (this.#events.length === 0) return;
    let now = performance.now();
    while (now < this.#busyUntil) now = performance.now();
    this.#send(this.#events);
    // The allowance comes back at one event a millisecond.
    this.#allowance = Math.min(BURST, this.#allowance - 1 + (now - this.#lastSent));
    this.#busyUntil = now + this.#cost / CHARACTERS_PER_MS;
    this.#lastSent = now;
    this.#events = [];
    this.#cost = 0;
  }
}
