import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import { type InlineConfig, preview } from "vite";
import { Playground } from "./playground.ts";

interface Sites {
  /** The page as `./dev serve` sends it. */
  isolatedSite: string;
  /** The page as any static host sends it: under a sub-path, with no special headers. */
  plainSite: string;
  /** The JavaScript API as it is built, unbundled. */
  apiSite: string;
}

const inRepository = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

function site(config: InlineConfig) {
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
  const serve = async ({}, use: (url: string) => Promise<void>) => {
    const options = { ...config.preview, port: 0 };
    const server = await preview({ root: inRepository("web"), ...config, preview: options });
    await use(server.resolvedUrls?.local[0] ?? "");
    await server.close();
  };
  return [serve, { scope: "worker" }] satisfies [unknown, { scope: "worker" }];
}

export const test = base.extend<{ playground: Playground }, Sites>({
  isolatedSite: site({}),
  plainSite: site({
    configFile: false,
    base: "/some/path/",
    appType: "mpa",
    build: { outDir: inRepository("build/web") },
    preview: { host: "127.0.0.1" },
  }),
  apiSite: site({ build: { outDir: inRepository("build/js") } }),

  // Every test of the page also checks that it throws nothing and stays on its own host.
  playground: async ({ page, context }, use) => {
    const errors: Error[] = [];
    const hosts = new Set<string>();
    page.on("pageerror", (error) => errors.push(error));
    context.on("request", (request) => {
      if (request.url().startsWith("http")) hosts.add(new URL(request.url()).host);
    });
    await use(new Playground(page));
    expect(errors).toEqual([]);
    expect([...hosts]).toEqual([new URL(page.url()).host]);
  },
});

export { expect };
