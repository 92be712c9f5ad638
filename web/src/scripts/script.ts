/** What the editor can show. Only a draft ever changes: editing any other kind makes a draft. */
export interface Script {
  readonly kind: "draft" | "example" | "exercise" | "link" | "blank";
  /** What finds it again on a later visit. A link is found by its address instead. */
  readonly id?: string;
  readonly name: string;
  readonly text: string;
  /** The id of the exercise that it starts or answers. */
  readonly exercise?: string;
}

export interface Draft extends Script {
  readonly kind: "draft";
  readonly id: string;
}

export function isDraft(script: Script): script is Draft {
  return script.kind === "draft";
}

export const MOST_NAME_CHARACTERS = 80;

/** Names come from files and links too, and must fit on one line of a menu. */
export function tidyName(name: string): string {
  const line = name
    .replace(/\p{Bidi_Control}/gu, "")
    .replace(/[\p{Cc}\s]+/gu, " ")
    .trim();
  return line.slice(0, MOST_NAME_CHARACTERS).toWellFormed();
}
