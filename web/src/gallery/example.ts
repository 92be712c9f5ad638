import firstText from "../../../examples/01_vector_add.py?raw";
import type { Script } from "../scripts/script.ts";

export interface Example extends Script {
  readonly summary: string;
  readonly topics: readonly string[];
}

/** A docstring of three paragraphs: the name, the summary and the topics. */
const HEADING = /^"""([^\n]+)\.\n\n(.+?)\n\nTopics: ([^\n]+)\n"""/s;

export function toExample(fileName: string, text: string): Example {
  const [, name = fileName, summary = "", topics] = HEADING.exec(text) ?? [];
  const id = `example/${fileName}`;
  return { kind: "example", id, name, text, summary, topics: topics?.split(", ") ?? [] };
}

/** The only example that comes with the page. The others load with the gallery. */
export const FIRST_EXAMPLE = toExample("01_vector_add.py", firstText);
