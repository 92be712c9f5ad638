export interface Example {
  readonly id: string;
  readonly name: string;
  readonly text: string;
}

const files = import.meta.glob<string>("../../../examples/*.py", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** The line that tells the tests how a faulty example must fail. */
const EXPECTED_ERROR = /^# error: .*\n/;
/** An example's docstring starts with its name. */
const NAME = /^"""([^.\n]+)/;

/** The scripts in examples/, in the order of their file names. */
export const examples: readonly Example[] = Object.entries(files).map(([path, file]) => {
  const id = path.slice(path.lastIndexOf("/") + 1);
  const text = file.replace(EXPECTED_ERROR, "");
  return { id, name: NAME.exec(text)?.[1] ?? id, text };
});
