// Links as the tests make and read them, without any of the page's own code.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import { inRepository } from "./fixtures.ts";

const COMMAND = join(process.env.KERNELPAD_BUILD ?? inRepository("build"), "bin/kernelpad");

/** What the native command prints. */
export function kernelpad(...args: string[]): string {
  return execFileSync(COMMAND, args, { encoding: "utf8", stdio: "pipe" }).trim();
}

export function fragmentOf(state: object): string {
  return `#v1.${deflateSync(JSON.stringify(state)).toString("base64url")}.end`;
}

export function stateOf(link: string): unknown {
  const data = /#v1\.([\w-]+)\.end/.exec(link)?.[1] ?? "";
  return JSON.parse(inflateSync(Buffer.from(data, "base64url")).toString());
}
