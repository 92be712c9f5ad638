// A link in the forms that other documents take.

import type { Script } from "../scripts/script.ts";

export const EMBED_PARAMETER = "embed";

function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function toMarkdown({ text }: Pick<Script, "text">, link: string): string {
  // A fence is closed only by a run of backticks that is at least as long.
  const longestRun = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  const target = link.replaceAll("(", "%28").replaceAll(")", "%29");
  return `${fence}python\n${text.trimEnd()}\n${fence}\n\n[Run it in Kernelpad](${target})\n`;
}

export function toEmbedding({ name }: Pick<Script, "name">, link: string): string {
  const source = escapeHtml(link.replace("#", `?${EMBED_PARAMETER}#`));
  const style = "width: 100%; height: 520px; border: 1px solid #8885; border-radius: 8px";
  const title = escapeHtml(`${name} in Kernelpad`);
  return `<iframe title="${title}" loading="lazy" style="${style}" src="${source}"></iframe>`;
}
