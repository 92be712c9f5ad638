// What the analyser tells an editor. See docs/javascript-api.md.

import type { Diagnostic, Position, Range } from "./types.ts";

export interface TextEdit {
  readonly range: Range;
  readonly text: string;
}

export interface Fix {
  /** Such as "Change to `load`". */
  readonly title: string;
  readonly edits: readonly TextEdit[];
  /** Whether it mends every problem of its kind. Those problems then share this one object. */
  readonly isForWholeFile: boolean;
}

/** A diagnostic whose `path` is never empty: `path[0]` is the range to mark. */
export interface Problem extends Diagnostic {
  readonly fixes: readonly Fix[];
}

/** What a kernel's variable holds, to be shown just after its name. */
export interface InlayHint {
  readonly position: Position;
  /** Such as ": float32[64, 32]", ": *float16[128]" for pointers, or " = 128" for a constant. */
  readonly label: string;
}

export interface Analysis {
  /** In the order of the text. */
  readonly problems: readonly Problem[];
  /** Only for kernels that a run has launched, and the helpers that they call. */
  readonly hints: readonly InlayHint[];
  /** What does not run: Markdown's prose and fences, prompts, their output, notebook commands. */
  readonly ignored: readonly Range[];
}

/** A file as an editor is to show it, or why it cannot be read. */
export type FileText =
  | { readonly text: string; readonly problem?: undefined }
  | { readonly text?: undefined; readonly problem: Diagnostic };

export interface Hover {
  readonly range: Range;
  /** To be shown as Python: a signature, or a name with its type. */
  readonly code: string;
  /** Plain text with `code` in backticks; may be empty. It can hold text of the script. */
  readonly documentation: string;
}

export interface Completion {
  readonly label: string;
  readonly kind:
    | "variable"
    | "constant"
    | "function"
    | "class"
    | "module"
    | "property"
    | "argument"
    | "keyword";
  /** A signature or a type; may be empty. */
  readonly detail: string;
  /** As in `Hover`. */
  readonly documentation: string;
}

export interface Completions {
  /** The word at the cursor, which an item's label replaces. */
  readonly range: Range;
  /** The likeliest first. They are not filtered by what has been typed of the word. */
  readonly items: readonly Completion[];
}

export interface SignatureHelp {
  /** Such as "load(pointer, mask=None, other=None)". */
  readonly label: string;
  /** Where each parameter is in `label`: its start, and the offset just past it. */
  readonly parameters: readonly (readonly [number, number])[];
  /** An index into `parameters`, or -1 if no parameter takes the argument at the cursor. */
  readonly activeParameter: number;
  /** As in `Hover`. */
  readonly documentation: string;
}

export interface ControlChoice {
  /** As Python spells it. */
  readonly value: string;
  /** Applying these to the script, then running it, makes the change. */
  readonly edits: readonly TextEdit[];
}

/** A `tl.constexpr` argument, or `num_warps`, of a kernel that was launched. */
export interface Control {
  readonly kernel: string;
  readonly name: string;
  /** As Python spells it. */
  readonly value: string;
  /** Where the script sets it. */
  readonly origin: Range;
  /** They include `value`. Empty if no edit is known to be safe, as `note` then explains. */
  readonly choices: readonly ControlChoice[];
  /** What a person should know before changing it; may be empty. */
  readonly note: string;
}

/**
 * Answers an editor's questions, in a worker of its own. It never runs the script's host code.
 *
 * A `source` is the whole current text, which may be half typed. What a run with `inspect` has
 * learnt is known here by the time that `run` resolves, so that is the moment to ask again.
 */
export interface Analyser {
  /** Decodes a file, and turns a notebook into a script. `fileName` is for the problem's place. */
  read(bytes: Uint8Array, fileName?: string): Promise<FileText>;
  check(source: string): Promise<Analysis>;
  hover(source: string, position: Position): Promise<Hover | undefined>;
  complete(source: string, position: Position): Promise<Completions>;
  signature(source: string, position: Position): Promise<SignatureHelp | undefined>;
  /** Where the script binds the name at `position`. */
  definition(source: string, position: Position): Promise<Range | undefined>;
  controls(source: string): Promise<readonly Control[]>;
  /** Drops what runs have taught it; for when the editor is given another script. */
  forget(): void;
}
