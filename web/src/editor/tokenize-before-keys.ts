import type { monaco } from "./monaco.ts";

/** Further into a script than this, a key is not held up. */
const MOST_CHARACTERS = 100_000;

interface Model extends monaco.editor.ITextModel {
  readonly tokenization: { forceTokenization(line: number): void };
}

/**
 * Monaco closes a bracket or indents a block only if it has read the lines above, which it leaves to
 * idle moments. A busy machine has none, so each key first has them read.
 */
export function tokenizeBeforeKeys(editor: monaco.editor.ICodeEditor): void {
  editor.onKeyDown(() => {
    const model = editor.getModel() as Model | null;
    const cursor = editor.getPosition();
    if (!model || !cursor || model.getOffsetAt(cursor) > MOST_CHARACTERS) return;
    model.tokenization.forceTokenization(cursor.lineNumber);
  });
}
