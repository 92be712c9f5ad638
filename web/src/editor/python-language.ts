// @ts-expect-error Monaco ships no types for its grammars.
import * as python from "monaco-editor/languages/definitions/python/python";
import { monaco } from "./monaco.ts";

export const PYTHON = "python";

const KEYWORDS = `False None True and as assert async await break class continue def del elif else
  except finally for from global if import in is lambda nonlocal not or pass raise return try while
  with yield`.split(/\s+/);

/** Monaco's grammar, which is given colours for calls and whole decorators. */
export function registerPython(): void {
  const { tokenizer } = python.language;
  const root = [
    [/^\s*@[\w.]+/, "type"],
    [/[a-zA-Z_]\w*(?=\()/, { cases: { "@keywords": "keyword", "@default": "name" } }],
    // Monaco ends a formatted string of several lines at the first line's end.
    [/[rR]?[fF][rR]?"""/, "string", "@endDblDocString"],
    [/@/, "delimiter"],
    ...tokenizer.root,
  ];
  monaco.languages.register({ id: PYTHON });
  monaco.languages.setLanguageConfiguration(PYTHON, python.conf);
  monaco.languages.setMonarchTokensProvider(PYTHON, {
    ...python.language,
    keywords: KEYWORDS,
    tokenizer: { ...tokenizer, root },
  });
}
