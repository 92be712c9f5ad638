// What a terminal makes of carriage returns and escape codes, as progress bars need.

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: These are a terminal's codes.
const ESCAPE_CODE = /\u001b\[[0-9;?]*[A-Za-z]/g;
const ERASE_CODE = /\u001b\[[02]?K/;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: As above.

function overwrite(under: string, over: string): string {
  const shown = over.replace(ESCAPE_CODE, "");
  return ERASE_CODE.test(over) ? shown : shown + under.slice(shown.length);
}

function showLine(line: string): string {
  return line.split("\r").reduce(overwrite, "");
}

/** The text as it looks. */
export function shownText(text: string): string {
  return text.includes("\r")
    ? text.split("\n").map(showLine).join("\n")
    : text.replace(ESCAPE_CODE, "");
}

/** Drops what has been overwritten, but keeps the cursor's place for the text that follows. */
export function withoutOverwritten(text: string): string {
  const lastReturn = text.lastIndexOf("\r");
  return lastReturn < 0 ? text : shownText(text.slice(0, lastReturn)) + text.slice(lastReturn);
}
