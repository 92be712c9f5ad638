import { useEffect } from "preact/hooks";
import type { PageProps } from "../state/page.ts";

const TROUBLES = {
  full: "This browser's storage is full. Download your script, or delete some drafts.",
  blocked: "This browser's storage is turned off. Download your script to keep it.",
};

/** While a draft lives only in this tab, says so, and has the browser ask before closing it. */
export function UnsavedNotice({ page }: PageProps) {
  const trouble = page.workspace.drafts.trouble.value;
  useEffect(() => {
    const ask = (event: Event) => trouble && event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [trouble]);
  if (!trouble) return null;
  return (
    <p class="notice warning" role="alert">
      <strong>Not saved.</strong> {TROUBLES[trouble]}
    </p>
  );
}
