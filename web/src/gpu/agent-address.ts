// The agent's URL holds its token, so it is kept for this tab alone, and never in the address bar.

import { attempt } from "../state/storage.ts";

const KEY = "kernelpad.agent.v1";

export function rememberAgentUrl(url: string | undefined): void {
  attempt(() => (url ? sessionStorage.setItem(KEY, url) : sessionStorage.removeItem(KEY)));
}

/** The URL of the agent that served this page, if this tab was given its token. */
export function takeOwnAgentUrl(): string | undefined {
  const address = new URL(location.href);
  const token = address.searchParams.get("token");
  if (token === null) {
    const kept = attempt(() => sessionStorage.getItem(KEY));
    return kept?.startsWith(`${location.origin}/`) ? kept : undefined;
  }
  address.searchParams.delete("token");
  history.replaceState(history.state, "", address);
  const url = `${location.origin}/?${new URLSearchParams({ token })}`;
  rememberAgentUrl(url);
  return url;
}
