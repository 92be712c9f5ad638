// Adds the headers that threads need, and keeps the site for use offline. It imports nothing, so
// that it builds to a classic script; web/service-worker-plugin.ts puts SITE before it.
//
// Versions cannot mix, because all that the page loads from assets/ is named after its contents.
// The page itself comes from the network whenever that answers, and so is never out of date.

export interface Site {
  /** The text of index.html. */
  readonly page: string;
  /** The integrity hash of every other file, by its path. */
  readonly files: Readonly<Record<string, string>>;
}

interface Lasting {
  waitUntil(work: Promise<unknown>): void;
}

interface Events {
  install: Lasting;
  activate: Lasting;
  message: Lasting & { data: unknown };
  fetch: { request: Request; respondWith(response: Promise<Response>): void };
}

// TypeScript's own types for workers cannot stand beside those of the DOM.
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(options: object): Promise<{ url: string }[]> };
  skipWaiting(): Promise<void>;
  addEventListener<T extends keyof Events>(type: T, listener: (event: Events[T]) => void): void;
};
declare const SITE: Site;

const { scope } = self.registration;
/** Copies of the site under other paths of this host have their own. */
const CACHE = `kernelpad ${scope}`;
const NETWORK_PATIENCE_MS = 3000;
const PAGE_MARK = 'name="application-name" content="Kernelpad"';

function isAsset(path: string): boolean {
  return path.startsWith("assets/");
}

function pathOf(url: string): string {
  return url.slice(scope.length).replace(/[?#].*/, "");
}

function isolated(response: Response): Response {
  const copy = new Response(response.body, response);
  copy.headers.set("Cross-Origin-Opener-Policy", "same-origin");
  copy.headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  return copy;
}

function stored(path: string): Promise<Response | undefined> {
  return caches.match(scope + path, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
}

/** If any file is missing or of another version, this fails and the earlier worker stays. */
async function storeSite(): Promise<void> {
  const cache = await caches.open(CACHE);
  const store = async ([path, integrity]: [string, string]) => {
    // Some hosts add to the HTML that they serve, so only assets are held to their hashes.
    if (!isAsset(path)) await cache.add(new Request(scope + path, { cache: "no-cache" }));
    else if (!(await stored(path))) await cache.add(new Request(scope + path, { integrity }));
  };
  await Promise.all(Object.entries(SITE.files).map(store));
  await self.skipWaiting();
}

/** Earlier versions' files stay until the only open tab is known to show this version. */
async function dropOldFiles(tabsEntryUrl: string): Promise<void> {
  const cache = await caches.open(CACHE);
  const old = (await cache.keys()).filter(({ url }) => !(pathOf(url) in SITE.files));
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const isAlone = windows.filter(({ url }) => url.startsWith(scope)).length === 1;
  const isUpdating = self.registration.installing ?? self.registration.waiting;
  if (!isAlone || isUpdating || !(pathOf(tabsEntryUrl) in SITE.files)) return;
  await Promise.all(old.map((request) => cache.delete(request)));
}

async function pageFromNetwork(request: Request): Promise<Response> {
  const response = await fetch(request, { cache: "no-cache" });
  if (response.status >= 500) throw new Error(`status ${response.status}`);
  if (!response.ok) return response;
  if ((await response.clone().text()).includes(PAGE_MARK)) return isolated(response);
  // Another site has moved in, as happens on a port of localhost.
  await Promise.all([self.registration.unregister(), caches.delete(CACHE)]);
  return response;
}

async function answerWithPage(request: Request): Promise<Response> {
  const tooSlow = new Promise<undefined>((resolve) => setTimeout(resolve, NETWORK_PATIENCE_MS));
  const fresh = await Promise.race([pageFromNetwork(request), tooSlow]).catch(() => undefined);
  return fresh ?? isolated(new Response(SITE.page, { headers: { "Content-Type": "text/html" } }));
}

/** A worker's script needs the headers too. */
async function answerWithAsset(request: Request, path: string): Promise<Response> {
  const response = (await stored(path)) ?? (await fetch(request));
  return response.status === 200 ? isolated(response) : response;
}

/** The manual and the logo keep their names from version to version. */
function answerWithFile(request: Request, path: string): Promise<Response> {
  return fetch(request).catch(async () => (await stored(path)) ?? Response.error());
}

self.addEventListener("install", (event) => event.waitUntil(storeSite()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", (event) => event.waitUntil(dropOldFiles(String(event.data))));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = pathOf(request.url);
  if (isAsset(path)) {
    event.respondWith(answerWithAsset(request, path));
  } else if (Object.hasOwn(SITE.files, path)) {
    event.respondWith(answerWithFile(request, path));
  } else if (request.mode === "navigate" && (path === "" || path === "index.html")) {
    event.respondWith(answerWithPage(request));
  }
});
