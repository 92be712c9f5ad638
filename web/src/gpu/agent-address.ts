// The agent's URL holds its token, so it is kept for this tab alone, and never in the address bar.

import { attempt } from "../state/storage.ts";

const KEY = "kernelpad.agent.v1";

/** Only the agent that served the page is connected to unasked, so no other's token is kept. */
export function rememberAgentUrl(url: string | undefined): void {
  const isOwn = url?.startsWith(`${location.origin}/`);
  attempt(() => (url && isOwn ? sessionStorage.setItem(KEY, url) : sessionStorage.removeItem(KEY)));
}

/** The URL of the agent that served this page, if this tab was given its token. */
export function takeOwnAgentUrl(): string | undefined {
  const address = new URL(location.href);
  const token = address.searchParams.get("token");
  const kept = attempt(() => sessionStorage.getItem(KEY)) ?? undefined;
  if (token === null) return kept;
  address.searchParams.delete("token");
  history.replaceState(history.state, "", address);
  const url = `${location.origin}/?${new URLSearchParams({ token })}`;
  // Any link can bring a token, so a known one gives way only once the new one has connected.
  if (!kept) rememberAgentUrl(url);
  return url;
}
