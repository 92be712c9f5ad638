import type { Script } from "../scripts/script.ts";
import type { Workspace } from "../scripts/workspace.ts";
import type { Harness } from "../state/run.ts";

export interface Exercise {
  /** The name of its folder in exercises/. Drafts and progress hold it, so it never changes. */
  readonly id: string;
  /** From 1. */
  readonly number: number;
  readonly title: string;
  /** Paragraphs, with code between backticks. */
  readonly statement: readonly string[];
  readonly hints: readonly string[];
  readonly starter: Script;
  readonly solution: string;
  /** Ends well only if the editor's script is a right answer. */
  readonly check: Harness;
}

const ROOT = "../../../exercises/";
const files = import.meta.glob<string>("../../../exercises/**/*.{py,md}", {
  query: "?raw",
  import: "default",
  eager: true,
});

function read(path: string): string {
  return files[ROOT + path] ?? "";
}

function paragraphs(text = ""): string[] {
  return text.trim().split("\n\n");
}

function toExercise(id: string, index: number): Exercise {
  const [lesson, hints] = read(`${id}/lesson.md`).split("## Hints");
  const [heading = "", ...statement] = paragraphs(lesson);
  const title = heading.replace("# ", "");
  const text = read(`${id}/starter.py`);
  return {
    id,
    number: index + 1,
    title,
    statement,
    hints: paragraphs(hints),
    starter: { kind: "exercise", id: `exercise/${id}`, name: title, text, exercise: id },
    solution: read(`${id}/solution.py`),
    check: {
      fileName: "check.py",
      source: read(`${id}/check.py`),
      files: { "checker.py": read("checker.py") },
    },
  };
}

export const EXERCISES: readonly Exercise[] = Object.keys(files)
  .flatMap((path) => /([^/]+)\/lesson\.md$/.exec(path)?.[1] ?? [])
  .map(toExercise);

/** Opens the user's latest answer, or else the starter. */
export function resume(workspace: Workspace, { id, starter }: Exercise): void {
  workspace.open(workspace.drafts.list().find((draft) => draft.exercise === id) ?? starter);
}
