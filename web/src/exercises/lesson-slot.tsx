import type { PageProps } from "../state/page.ts";
import { useAsync } from "../ui/use-async.ts";

function LoadedLesson({ page, id }: PageProps & { id: string }) {
  const { value, error } = useAsync(() => import("./lesson.tsx"), []);
  if (value) return <value.Lesson key={id} page={page} id={id} />;
  if (!error) return null;
  return <p class="notice error">The exercise could not be loaded. Check the connection.</p>;
}

/** Shows the lesson while the open script belongs to an exercise, and loads nothing until then. */
export function LessonSlot({ page }: PageProps) {
  const id = page.workspace.current.value.exercise;
  return id ? <LoadedLesson page={page} id={id} /> : null;
}
