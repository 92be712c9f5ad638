// The framing of docs/protocol.md, for the requests that need no run. Runs use core/protocol.

const VERSION = 1;
const LENGTH_BYTES = 4;

export interface Message {
  readonly header: { readonly type: string; readonly [field: string]: unknown };
  readonly payload: string;
}

export function encode({ header, payload }: Message): Uint8Array<ArrayBuffer> {
  const encoder = new TextEncoder();
  const head = encoder.encode(JSON.stringify({ version: VERSION, ...header }));
  const body = encoder.encode(payload);
  const bytes = new Uint8Array(LENGTH_BYTES + head.length + body.length);
  new DataView(bytes.buffer).setUint32(0, head.length, true);
  bytes.set(head, LENGTH_BYTES);
  bytes.set(body, LENGTH_BYTES + head.length);
  return bytes;
}

function split(bytes: ArrayBuffer): Message {
  try {
    const decoder = new TextDecoder();
    const length = new DataView(bytes).getUint32(0, true);
    const header = { ...JSON.parse(decoder.decode(new Uint8Array(bytes, LENGTH_BYTES, length))) };
    return { header, payload: decoder.decode(new Uint8Array(bytes, LENGTH_BYTES + length)) };
  } catch {
    throw new Error("The agent's reply is malformed.");
  }
}

/** Throws unless the reply has this version and the expected type. */
export function decode(bytes: ArrayBuffer, expectedType: string): Message {
  const reply = split(bytes);
  const { version, type, message, help } = reply.header;
  if (version !== VERSION) {
    throw new Error(
      `The agent speaks version ${version} of the protocol, and this page version ${VERSION}. ` +
        `Update the ${Number(version) < VERSION ? "agent" : "page"}, which is older.`,
    );
  }
  if (type === "failure") throw new Error([message, help].filter(Boolean).join("; "));
  if (type !== expectedType) throw new Error("The agent's reply does not match its request.");
  return reply;
}
