// One `kernelpad run --agent` of the agent's soak.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { BUILD } from "../browser/agent.ts";
import type { Script } from "./scripts.ts";

/** A run that takes longer is lost. */
const PATIENCE_MS = 120_000;

export interface Outcome {
  /** Null if a signal ended it. */
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
  /** As `performance.now` counts. */
  readonly began: number;
  readonly ended: number;
}

interface RunOptions {
  readonly url: string;
  readonly file: string;
  readonly flags?: readonly string[];
  /** Called at its first output, which comes just before its first launch. */
  readonly disturb?: (client: ChildProcess) => Promise<unknown>;
}

export async function runOnAgent({ source }: Script, options: RunOptions): Promise<Outcome> {
  const { url, file, flags = [], disturb } = options;
  writeFileSync(file, source);
  const began = performance.now();
  const words = ["run", file, "--agent", url, "--threads", "1", ...flags];
  const client = spawn(`${BUILD}/bin/kernelpad`, words, {
    timeout: PATIENCE_MS,
    killSignal: "SIGABRT",
  });
  const printed = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    client[stream].on("data", (text) => {
      printed[stream] += text;
    });
  }
  let disturbing: Promise<unknown> | undefined;
  client.stdout.once("data", () => {
    disturbing = disturb?.(client);
  });
  const [status] = await once(client, "close");
  const ended = performance.now();
  await disturbing;
  return { status, ...printed, began, ended };
}

export function isRight({ output, error }: Script, { status, stdout, stderr }: Outcome): boolean {
  return stdout === output && status === (error ? 1 : 0) && stderr.includes(error ?? "");
}

/** Whether it printed nothing wrong, and then failed with these words. */
export function failedWith(words: string, { output }: Script, outcome: Outcome): boolean {
  const { status, stdout, stderr } = outcome;
  return output.startsWith(stdout) && Boolean(status) && stderr.includes(words);
}
