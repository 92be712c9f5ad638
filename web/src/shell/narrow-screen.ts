import { signal } from "@preact/signals";

const query = matchMedia("(width < 760px)");

/** Whether the page has its layout for phones. */
export const isNarrow = signal(query.matches);

query.addEventListener("change", ({ matches }) => {
  isNarrow.value = matches;
});
