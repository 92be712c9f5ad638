// A run cannot yield to its event loop, so it asks the socket's worker by a port, and waits for
// the answers in shared memory.

/** The protocol's limit. */
const MOST_MESSAGE_BYTES = 16 << 20;

/** The words before the message. Stop is sent while a receipt is awaited, so each has its own. */
const Word = { sending: 0, receiving: 1, size: 2, count: 3 } as const;
const State = { waiting: 0, done: 1, closed: 2 } as const;

/** What each of the two workers is given. */
export interface SocketEnd {
  readonly port: MessagePort;
  readonly memory: SharedArrayBuffer;
}

/** Bytes to send, or a wish for the next message. */
export type SocketCall = Uint8Array<ArrayBuffer> | "receive";

export class Mailbox {
  readonly #words: Int32Array;
  readonly #message: Uint8Array;

  constructor(memory: SharedArrayBuffer) {
    this.#words = new Int32Array(memory, 0, Word.count);
    this.#message = new Uint8Array(memory, this.#words.byteLength);
  }

  static createMemory(): SharedArrayBuffer {
    return new SharedArrayBuffer(Word.count * Int32Array.BYTES_PER_ELEMENT + MOST_MESSAGE_BYTES);
  }

  confirm(wasSent: boolean): void {
    this.#post(Word.sending, wasSent);
  }

  /** False if the socket has closed. */
  waitForConfirmation(): boolean {
    let state: number = State.waiting;
    while (state === State.waiting) state = this.#take(Word.sending, Infinity);
    return state === State.done;
  }

  /** Undefined says that the socket has closed. */
  deliver(message: ArrayBuffer | undefined): void {
    const fits = message !== undefined && message.byteLength <= MOST_MESSAGE_BYTES;
    if (fits) {
      this.#message.set(new Uint8Array(message));
      this.#words[Word.size] = message.byteLength;
    }
    this.#post(Word.receiving, fits);
  }

  /** The bytes are valid until the next delivery. */
  waitForDelivery(timeoutMs: number): Uint8Array | "waiting" | "closed" {
    const state = this.#take(Word.receiving, timeoutMs);
    if (state === State.done) return this.#message.subarray(0, this.#words[Word.size]);
    return state === State.waiting ? "waiting" : "closed";
  }

  #post(word: number, isDone: boolean): void {
    Atomics.store(this.#words, word, isDone ? State.done : State.closed);
    Atomics.notify(this.#words, word);
  }

  #take(word: number, timeoutMs: number): number {
    Atomics.wait(this.#words, word, State.waiting, timeoutMs);
    return Atomics.exchange(this.#words, word, State.waiting);
  }
}
