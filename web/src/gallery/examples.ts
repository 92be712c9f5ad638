import { type Example, toExample } from "./example.ts";

const files = import.meta.glob<string>("../../../examples/*.py", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** The scripts in examples/, in the order of their file names. */
export const EXAMPLES: readonly Example[] = Object.entries(files).map(([path, text]) =>
  toExample(path.slice(path.lastIndexOf("/") + 1), text),
);

export const TOPICS: readonly string[] = [...new Set(EXAMPLES.flatMap(({ topics }) => topics))];

/** Those that hold every word. A word in the name counts most, and one in the code least. */
export function searchExamples(query: string, topic?: string): Example[] {
  const words = query.toLowerCase().match(/\S+/g) ?? [];
  const distance = ({ name, summary, topics, text }: Example) => {
    const parts = [name, `${summary} ${topics}`, text].map((part) => part.toLowerCase());
    const places = words.map((word) => parts.findIndex((part) => part.includes(word)));
    return places.reduce((sum, place) => sum + (place < 0 ? Infinity : place), 0);
  };
  return EXAMPLES.filter((example) => !topic || example.topics.includes(topic))
    .filter((example) => distance(example) < Infinity)
    .sort((a, b) => distance(a) - distance(b));
}
