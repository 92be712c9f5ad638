// Monaco's questions, put to the analyser.

import type { Analyser, Completion, Position } from "kernelpad";
import type { LiveAnalysis } from "../state/live-analysis.ts";
import { fromPosition, toCodeBlock, toEdit, toMarkdown, toRange } from "./conversions.ts";
import { monaco } from "./monaco.ts";
import { PYTHON } from "./python-language.ts";

type Model = monaco.editor.ITextModel;

const { languages } = monaco;
const { CompletionItemKind } = languages;

const COMPLETION_KINDS: Record<Completion["kind"], monaco.languages.CompletionItemKind> = {
  variable: CompletionItemKind.Variable,
  constant: CompletionItemKind.Constant,
  function: CompletionItemKind.Function,
  class: CompletionItemKind.Class,
  module: CompletionItemKind.Module,
  property: CompletionItemKind.Property,
  argument: CompletionItemKind.Field,
  keyword: CompletionItemKind.Keyword,
};

const NOTHING_TO_DISPOSE = { dispose() {} };

/** Makes a provider's method from a question about a position and a use for its answer. */
function answering<Answer, Result>(
  analysis: LiveAnalysis,
  question: (analyser: Analyser, text: string, at: Position) => Promise<Answer | undefined>,
  convert: (answer: Answer, model: Model) => Result,
) {
  return async (model: Model, position: monaco.Position) => {
    const text = model.getValue();
    const answer = await analysis.ask((analyser) =>
      question(analyser, text, fromPosition(position)),
    );
    return answer ? convert(answer, model) : undefined;
  };
}

function hovers(analysis: LiveAnalysis): monaco.languages.HoverProvider {
  return {
    provideHover: answering(
      analysis,
      (analyser, text, at) => analyser.hover(text, at),
      ({ range, code, documentation }) => ({
        range: toRange(range),
        contents: [toCodeBlock(code), toMarkdown(documentation)],
      }),
    ),
  };
}

function completions(analysis: LiveAnalysis): monaco.languages.CompletionItemProvider {
  return {
    triggerCharacters: ["."],
    provideCompletionItems: answering(
      analysis,
      (analyser, text, at) => analyser.complete(text, at),
      ({ range, items }) => ({
        suggestions: items.map(({ label, kind, detail, documentation }, rank) => ({
          label,
          detail,
          insertText: label,
          kind: COMPLETION_KINDS[kind],
          documentation: toMarkdown(documentation),
          sortText: String(rank).padStart(5, "0"),
          range: toRange(range),
        })),
      }),
    ),
  };
}

function signatures(analysis: LiveAnalysis): monaco.languages.SignatureHelpProvider {
  return {
    signatureHelpTriggerCharacters: ["(", ","],
    signatureHelpRetriggerCharacters: ["=", ")"],
    provideSignatureHelp: answering(
      analysis,
      (analyser, text, at) => analyser.signature(text, at),
      ({ label, parameters, activeParameter, documentation }) => {
        const signature: monaco.languages.SignatureInformation = {
          label,
          documentation: toMarkdown(documentation),
          parameters: parameters.map(([start, end]) => ({ label: [start, end] })),
        };
        const value = { signatures: [signature], activeSignature: 0, activeParameter };
        return { value, ...NOTHING_TO_DISPOSE };
      },
    ),
  };
}

function definitions(analysis: LiveAnalysis): monaco.languages.DefinitionProvider {
  return {
    provideDefinition: answering(
      analysis,
      (analyser, text, at) => analyser.definition(text, at),
      (range, { uri }) => ({ uri, range: toRange(range) }),
    ),
  };
}

function inlayHints(analysis: LiveAnalysis): monaco.languages.InlayHintsProvider {
  const changed = new monaco.Emitter<void>();
  analysis.latest.subscribe(() => changed.fire());
  return {
    onDidChangeInlayHints: changed.event,
    async provideInlayHints(_model, range) {
      const hints = ((await analysis.settled())?.hints ?? []).map(({ label, position }) => ({
        label,
        position: new monaco.Position(position.line, position.column),
        kind: languages.InlayHintKind.Type,
      }));
      const inRange = hints.filter(({ position }) => range.containsPosition(position));
      return { hints: inRange, ...NOTHING_TO_DISPOSE };
    },
  };
}

function quickFixes(analysis: LiveAnalysis): monaco.languages.CodeActionProvider {
  return {
    async provideCodeActions(model, range) {
      const target = { resource: model.uri, versionId: model.getVersionId() };
      const problems = (await analysis.settled())?.problems ?? [];
      const fixes = problems
        .filter(
          ({ path: [place] }) =>
            place && monaco.Range.areIntersectingOrTouching(toRange(place), range),
        )
        .flatMap((problem) => problem.fixes);
      // Several problems may share a fix for the whole file.
      const actions = [...new Set(fixes)].map(({ title, edits }) => ({
        title,
        kind: "quickfix",
        edit: { edits: edits.map((edit) => ({ ...target, textEdit: toEdit(edit) })) },
      }));
      return { actions, ...NOTHING_TO_DISPOSE };
    },
  };
}

export function registerLanguageFeatures(analysis: LiveAnalysis): void {
  languages.registerHoverProvider(PYTHON, hovers(analysis));
  languages.registerCompletionItemProvider(PYTHON, completions(analysis));
  languages.registerSignatureHelpProvider(PYTHON, signatures(analysis));
  languages.registerDefinitionProvider(PYTHON, definitions(analysis));
  languages.registerInlayHintsProvider(PYTHON, inlayHints(analysis));
  languages.registerCodeActionProvider(PYTHON, quickFixes(analysis));
}
