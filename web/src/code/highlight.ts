export type TokenKind = "comment" | "keyword" | "string" | "number" | "name" | "type";

/** A pattern with the `g` flag, whose named groups are kinds of token. It sees one line at a time. */
export type Grammar = RegExp;

export interface Token {
  readonly text: string;
  readonly kind?: TokenKind;
}

/** Earlier kinds win where two match at one place. */
export function grammar(patterns: Partial<Record<TokenKind, RegExp>>): Grammar {
  const groups = Object.entries(patterns).map(([kind, { source }]) => `(?<${kind}>${source})`);
  return new RegExp(groups.join("|"), "g");
}

export function tokenize(line: string, rules: Grammar): Token[] {
  const tokens: Token[] = [];
  let end = 0;
  for (const { 0: text, index, groups = {} } of line.matchAll(rules)) {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined) as TokenKind;
    tokens.push({ text: line.slice(end, index) }, { text, kind });
    end = index + text.length;
  }
  return [...tokens, { text: line.slice(end) }];
}
