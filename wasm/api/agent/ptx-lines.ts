import type { Listing } from "../report-types.ts";

const FILE = /^\s*\.file\s+(\d+)\s.*"([^"]*)"/gm;
const PLACE = /(?:^\s*\.loc|inlined_at)\s+(\d+)\s+(\d+)/g;
const INSTRUCTION = /^\s*[@a-z{].*;/;

/** Gives each instruction the line of `fileName` that the `.loc` before it names. */
export function linkToSource(text: string, fileName: string): Listing {
  const files = [...text.matchAll(FILE)];
  const isScript = (path = "") => path === fileName || path.endsWith(`/${fileName}`);
  const script = files.find(([, , path]) => isScript(path))?.[1];
  let current = 0;
  const sourceLines = text.split("\n").map((line) => {
    const places = [...line.matchAll(PLACE)];
    if (places.length > 0) current = Number(places.find(([, file]) => file === script)?.[2] ?? 0);
    else if (line.startsWith("}")) current = 0;
    return places.length > 0 || INSTRUCTION.test(line) ? current : 0;
  });
  return { text, sourceLines };
}
