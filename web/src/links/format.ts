// Share links, in the format of docs/links.md. The command line's side is core/link.

import type { DebugPlace, RunSettings } from "kernelpad";
import type { LineBreakpoint } from "../debugger/breakpoints.ts";
import { VIEW_IDS, type ViewId } from "../shell/view-id.ts";
import { formatCount } from "../ui/format.ts";

export type LinkOptions = Pick<RunSettings, "strayLoads" | "tf32" | "check">;

export interface LinkState {
  readonly code: string;
  readonly name?: string;
  readonly options: LinkOptions;
  readonly view?: ViewId;
  /** Where the debugger opens. */
  readonly debug?: Pick<DebugPlace, "launch" | "program" | "step">;
  readonly breakpoints?: readonly LineBreakpoint[];
}

const VERSION = 1;
const MOST_BREAKPOINTS = 100;
const END = ".end";
const MOST_CHARACTERS = 1_000_000;
const MOST_STATE_BYTES = 4_000_000;
/** A piece inflates to at most about a thousand times its size, which bounds the overshoot. */
const PIECE_BYTES = 1024;

const CUT_OFF = `This link is cut off. Copy it again: a whole link ends with “${END}”.`;
const CORRUPT = "This link is corrupt. Copy it again, or ask for a new one.";
const NEWER = "This link is from a newer version of Kernelpad. Reload the page to update it.";

class TooLarge extends Error {
  constructor(subject: string) {
    const [characters, bytes] = [MOST_CHARACTERS, MOST_STATE_BYTES].map(formatCount);
    super(
      `${subject} is too large: a link has at most ${characters} characters and holds ${bytes} bytes.`,
    );
  }
}

/** Only what is named here goes into a link or comes out of one, and no default does. */
function knownOptions(options: { [name in keyof LinkOptions]?: unknown } | undefined): LinkOptions {
  return {
    ...(options?.strayLoads === "warn" && { strayLoads: "warn" }),
    ...(options?.tf32 === true && { tf32: true }),
    ...((options?.check === true || options?.check === "auto") && { check: options.check }),
  };
}

function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && Number(value) >= 0;
}

type Unchecked<Fields> = { [name in keyof Fields]?: unknown } | null | undefined;

function knownPlace(place: Unchecked<DebugPlace>): LinkState["debug"] {
  const { launch, program, step } = place ?? {};
  if (!isCount(launch) || !Array.isArray(program) || !program.every(isCount)) return undefined;
  return { launch, program, step: isCount(step) ? step : "breakpoint" };
}

function knownBreakpoints(breakpoints: unknown): LineBreakpoint[] | undefined {
  const known = (one: Unchecked<LineBreakpoint>) => {
    const { line, condition } = one ?? {};
    if (!isCount(line) || line === 0) return [];
    return [{ line, condition: typeof condition === "string" ? condition : "" }];
  };
  if (!Array.isArray(breakpoints) || breakpoints.length === 0) return undefined;
  return breakpoints.slice(0, MOST_BREAKPOINTS).flatMap(known);
}

function toBase64Url(bytes: Uint8Array): string {
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64Url(text: string): Uint8Array<ArrayBuffer> {
  if (/[^\w-]/.test(text)) throw new SyntaxError("not base64url");
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}

async function deflate(bytes: Blob): Promise<Uint8Array> {
  const packed = bytes.stream().pipeThrough(new CompressionStream("deflate"));
  return new Uint8Array(await new Response(packed).arrayBuffer());
}

async function inflate(packed: Uint8Array<ArrayBuffer>): Promise<string> {
  let at = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(controller) {
      if (at < packed.length) controller.enqueue(packed.subarray(at, at + PIECE_BYTES));
      else controller.close();
      at += PIECE_BYTES;
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  for (let size = 0; ; ) {
    const { value } = await reader.read();
    if (!value) return text + decoder.decode();
    size += value.length;
    if (size > MOST_STATE_BYTES) throw new TooLarge("This link");
    text += decoder.decode(value, { stream: true });
  }
}

/** What lies between "#v1." and ".end". */
function dataOf(fragment: string): string {
  const [start = "", version] = /^#v(\d+)/.exec(fragment) ?? [];
  if (Number(version) > VERSION) throw new Error(NEWER);
  if (fragment.length - 1 > MOST_CHARACTERS) throw new TooLarge("This link");
  const end = fragment.lastIndexOf(END);
  if (end <= start.length) throw new Error(CUT_OFF);
  if (Number(version) !== VERSION || fragment[start.length] !== ".") throw new Error(CORRUPT);
  return fragment.slice(start.length + 1, end);
}

/** Whether this fragment, "#" included, is meant as a link, be it a faulty one. */
export function isLink(fragment: string): boolean {
  return /^#v(\d|$)/.test(fragment) || fragment.endsWith(END);
}

/** Gives the fragment, "#" included. Rejects with a message for the user if it is too large. */
export async function makeLink(state: LinkState): Promise<string> {
  const { code, name, options, view } = state;
  const known = knownOptions(options);
  const fields = {
    code,
    name,
    options: Object.keys(known).length ? known : undefined,
    view,
    debug: knownPlace(state.debug),
    breakpoints: knownBreakpoints(state.breakpoints),
  };
  const json = new Blob([JSON.stringify(fields)]);
  if (json.size > MOST_STATE_BYTES) throw new TooLarge("This script");
  const fragment = `v${VERSION}.${toBase64Url(await deflate(json))}${END}`;
  if (fragment.length > MOST_CHARACTERS) throw new TooLarge("This script");
  return `#${fragment}`;
}

/** Rejects with a message for the user: the link is cut off, corrupt, too large or too new. */
export async function readLink(fragment: string): Promise<LinkState> {
  const data = dataOf(fragment);
  try {
    const { code, name, options, view, debug, breakpoints } = JSON.parse(
      await inflate(fromBase64Url(data)),
    );
    if (typeof code !== "string") throw new TypeError("no code");
    return {
      code,
      options: knownOptions(options),
      ...(typeof name === "string" && { name }),
      view: VIEW_IDS.find((id) => id === view),
      debug: knownPlace(debug),
      breakpoints: knownBreakpoints(breakpoints),
    };
  } catch (cause) {
    throw cause instanceof TooLarge ? cause : new Error(CORRUPT, { cause });
  }
}
