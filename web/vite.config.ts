import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { manual } from "./manual-plugin.ts";
import { serviceWorker } from "./service-worker-plugin.ts";

const inBuild = (path: string) => fileURLToPath(new URL(`../build/${path}`, import.meta.url));

export default defineConfig({
  // Relative addresses let the site live under any path.
  base: "./",
  resolve: { alias: { kernelpad: inBuild("js/api/index.js") } },
  plugins: [manual(), serviceWorker()],
  worker: { format: "es" },
  build: {
    outDir: inBuild("web"),
    emptyOutDir: true,
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    rolldownOptions: { checks: { bundlerTimings: false } },
    // Monaco, which loads after the rest of the page.
    chunkSizeWarningLimit: 4000,
  },
  preview: {
    host: "127.0.0.1",
    strictPort: true,
    // Cross-origin isolation, which threads need.
    headers: {
      "Cross-Origin-Opener-Policy": "same-origin",
      "Cross-Origin-Embedder-Policy": "require-corp",
    },
  },
});
