// Files and streams, used without the event loop, which a run holds.

import {
  closeSync,
  mkdirSync,
  openSync,
  readSync,
  statSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { dirname } from "node:path";

export const DESCRIPTORS = { stdin: 0, stdout: 1, stderr: 2 };

const PIECE_BYTES = 1 << 16;
const neverWoken = new Int32Array(new SharedArrayBuffer(4));

export function sleep(milliseconds: number): void {
  Atomics.wait(neverWoken, 0, 0, milliseconds);
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

/** Reads or writes as if the descriptor blocked. */
function patiently(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) === "EAGAIN") sleep(1);
      else if (codeOf(error) !== "EINTR") throw error;
    }
  }
}

function unlessItFails<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function writeAll(descriptor: number, bytes: Uint8Array): void {
  for (let written = 0; written < bytes.length; ) {
    written += patiently(() => writeSync(descriptor, bytes, written));
  }
}

/** To the end, or to `mostBytes`. */
export function readUpTo(descriptor: number, mostBytes: number): Uint8Array | undefined {
  return unlessItFails(() => {
    const pieces: Uint8Array[] = [];
    const room = new Uint8Array(PIECE_BYTES);
    for (let left = mostBytes; left > 0; ) {
      const count = patiently(() => readSync(descriptor, room.subarray(0, left)));
      if (count === 0) break;
      pieces.push(room.slice(0, count));
      left -= count;
    }
    return Buffer.concat(pieces);
  });
}

export function readFile(path: string, mostBytes: number): Uint8Array | undefined {
  const descriptor = unlessItFails(() => openSync(path, "r"));
  if (descriptor === undefined) return undefined;
  const bytes = readUpTo(descriptor, mostBytes);
  closeSync(descriptor);
  return bytes;
}

export function writeFile(path: string, bytes: Uint8Array): boolean {
  const write = () => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytes);
    return true;
  };
  return unlessItFails(write) ?? false;
}

/** Differs after any save, in place or by renaming. Undefined for what is no regular file. */
export function stampOf(path: string): string | undefined {
  const file = unlessItFails(() => statSync(path, { bigint: true, throwIfNoEntry: false }));
  return file?.isFile() ? `${file.ino} ${file.size} ${file.mtimeNs}` : undefined;
}
