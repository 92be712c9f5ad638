import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";
import type { Site } from "./src/hosting/service-worker.ts";

const PAGE = "index.html";
const WORKER = "service-worker.js";

function describeSite(folder: string): Site {
  const read = (path: string) => readFileSync(join(folder, path));
  const hashOf = (path: string) => createHash("sha256").update(read(path)).digest("base64");
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .filter((path) => path !== PAGE && path !== WORKER)
    .sort()
    .map((path) => [path, `sha256-${hashOf(path)}`]);
  return { page: read(PAGE).toString(), files: Object.fromEntries(files) };
}

/** Tells the worker in a built site what is in that site. So it changes whenever any file does. */
export function stampWorker(folder: string): void {
  const path = join(folder, WORKER);
  const code = readFileSync(path, "utf8").replace(/^const SITE = .*\n/, "");
  writeFileSync(path, `const SITE = ${JSON.stringify(describeSite(folder))};\n${code}`);
}

/** Builds the service worker beside the page, since its scope is the folder that it lies in. */
export function serviceWorker(): Plugin {
  return {
    name: "kernelpad-service-worker",
    apply: "build",
    buildStart() {
      const id = fileURLToPath(new URL("src/hosting/service-worker.ts", import.meta.url));
      this.emitFile({ type: "chunk", id, fileName: WORKER });
    },
    writeBundle({ dir = "" }) {
      stampWorker(dir);
    },
  };
}
