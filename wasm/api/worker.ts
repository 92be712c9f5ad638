// The worker in which scripts run.

import { Engine, type Host } from "../engine/engine.ts";
import { BlockingSocket } from "./agent/blocking-socket.ts";
import { toDiagnostic } from "./diagnostics.ts";
import { Outbox } from "./outbox.ts";
import type { FromWorker, ToWorker } from "./protocol.ts";

const LARGEST_PIECE_BYTES = 1 << 16;
/** Time for the page to draw a run's result, and to ask about it. */
const IDLE_MS = 50;

let engine: Engine;
let hasRun = false;
let idle: ReturnType<typeof setTimeout> | undefined;

function send(message: FromWorker): void {
  self.postMessage(message);
}

function createHost(files: Map<string, string>, outbox: Outbox): Host {
  // A character may be split between two writes, so each stream has its own decoder.
  const decoders = { stdout: new TextDecoder(), stderr: new TextDecoder() };
  return {
    write(stream, bytes) {
      for (let at = 0; at < bytes.length; at += LARGEST_PIECE_BYTES) {
        const piece = bytes.subarray(at, at + LARGEST_PIECE_BYTES);
        const text = decoders[stream].decode(piece, { stream: true });
        outbox.add({ type: "output", stream, text }, text.length);
      }
    },
    report(json) {
      outbox.add({ type: "diagnostic", diagnostic: toDiagnostic(JSON.parse(json)) }, json.length);
    },
    notify(json) {
      outbox.add(JSON.parse(json), json.length);
    },
    releaseOutput: () => outbox.flushIfDue(),
    readFile(path) {
      // The working folder is the root.
      const text = files.get(path) ?? files.get(path.replace(/^\.?\//, ""));
      return text === undefined ? undefined : new TextEncoder().encode(text);
    },
  };
}

async function run({ request, files, socket }: ToWorker & { type: "run" }): Promise<FromWorker> {
  const agent = socket && (await BlockingSocket.open(socket));
  const outbox = new Outbox((events) => send({ type: "events", events }));
  const start = performance.now();
  hasRun = true;
  try {
    const host = createHost(new Map(Object.entries(files)), outbox);
    const status = engine.run(request, { ...host, agent });
    const milliseconds = performance.now() - start;
    return { type: "finished", status, milliseconds, memoryBytes: engine.memoryBytes };
  } finally {
    outbox.flush();
  }
}

async function answer(message: ToWorker): Promise<FromWorker> {
  if (message.type === "run") return run(message);
  if (message.type === "ask") return { type: "answer", answer: engine.ask(message.question) };
  engine = await Engine.start(message.setup);
  const isShared = message.setup.variant.threaded;
  return { type: "started", interruptFlag: isShared ? engine.interruptFlag : undefined };
}

/** An idle worker gets the next run's interpreter ready, with its imports done. */
function sendAndRest(reply: FromWorker): void {
  send(reply);
  if (hasRun) idle = setTimeout(() => engine.ask({ ask: "prepare" }), IDLE_MS);
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  clearTimeout(idle);
  answer(data).then(sendAndRest, (error) => send({ type: "crashed", reason: String(error) }));
};
