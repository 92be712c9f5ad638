// `kernelpad serve`: the page's files, for this machine alone.

import { once } from "node:events";
import { createReadStream, existsSync, type Stats } from "node:fs";
import { stat } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { pipeline } from "node:stream";
import { fileURLToPath } from "node:url";
import { codeOf } from "./files.ts";

const SITE = fileURLToPath(new URL("../../web/", import.meta.url));
const LOOPBACK = "127.0.0.1";

const HEADERS = {
  // Cross-origin isolation, which threads need.
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
  "X-Content-Type-Options": "nosniff",
};

const CONTENT_TYPES: Record<string, string> = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
  ".ttf": "font/ttf",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
};

/** Nothing for a path that is malformed, leads out of the site, or names no file. */
async function findFile(url: string): Promise<{ name: string; stats: Stats } | undefined> {
  try {
    const path = decodeURIComponent(url.replace(/\?.*/, ""));
    if (!path.startsWith("/") || /[/\\]\./.test(path)) return undefined;
    const name = path.endsWith("/") ? `${path}index.html` : path;
    const stats = await stat(join(SITE, name));
    return stats.isFile() ? { name, stats } : undefined;
  } catch {
    return undefined;
  }
}

async function answer({ method, url = "" }: IncomingMessage, response: ServerResponse) {
  const plain = { ...HEADERS, "Content-Type": CONTENT_TYPES[".txt"] };
  if (method !== "GET" && method !== "HEAD") {
    response.writeHead(405, { ...plain, Allow: "GET, HEAD" }).end("Only GET and HEAD are served\n");
    return;
  }
  const file = await findFile(url);
  if (!file) {
    response.writeHead(404, plain).end("No such file\n");
    return;
  }
  response.writeHead(200, {
    ...HEADERS,
    "Content-Type": CONTENT_TYPES[extname(file.name)] ?? "application/octet-stream",
    "Content-Length": file.stats.size,
    // The build names each file in assets/ by its content.
    "Cache-Control": file.name.startsWith("/assets/") ? "max-age=31536000, immutable" : "no-cache",
  });
  // A browser that has gone needs no more, and nobody needs telling.
  pipeline(createReadStream(join(SITE, file.name)), response, () => {});
}

/** Gives the page's address, or rejects with the reason why it has none. */
export async function servePage(port: number, isRequired: boolean): Promise<string> {
  if (!existsSync(join(SITE, "index.html"))) throw new Error(`there is no page in ${SITE}`);
  const server = createServer(answer);
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    const isTaken = codeOf(error) === "EADDRINUSE";
    if (isTaken && !isRequired) return servePage(0, true);
    const reason = isTaken ? "it is in use" : (error as Error).message;
    throw new Error(`cannot listen on port ${port}: ${reason}; --port 0 picks a free one`);
  }
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}
