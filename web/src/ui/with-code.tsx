/** Messages and lessons put code between backticks. */
export function withCode(text: string) {
  return text.split(/`([^`\n]+)`/).map((part, i) =>
    i % 2 ? (
      <code class="quoted" key={i}>
        {part}
      </code>
    ) : (
      part
    ),
  );
}
