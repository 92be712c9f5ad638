import type { DialogProps } from "../state/page.ts";
import { Card, Cards } from "../ui/cards.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { withCode } from "../ui/with-code.tsx";
import { EXERCISES, type Exercise, resume } from "./exercises.ts";
import { isSolved } from "./progress.ts";
import "./exercises.css";

export function ExerciseList({ page: { workspace }, onClose }: DialogProps) {
  const solved = EXERCISES.filter(isSolved).length;
  const next = EXERCISES.find((exercise) => !isSolved(exercise));
  const started = new Set(workspace.drafts.list().map((draft) => draft.exercise));
  const badge = (exercise: Exercise) => {
    if (isSolved(exercise)) return <span class="badge success">Solved</span>;
    return started.has(exercise.id) && <span class="badge warning">Started</span>;
  };
  const open = (exercise: Exercise) => {
    resume(workspace, exercise);
    onClose();
  };
  return (
    <Dialog title="Exercises" isWide onClose={onClose}>
      <div class="exercise-progress">
        <p class="muted">Each builds on those before it. Answers are kept with your drafts.</p>
        <label class="labelled">
          {solved} of {EXERCISES.length} solved
          <progress value={solved} max={EXERCISES.length} />
        </label>
      </div>
      <Cards label="Exercises">
        {EXERCISES.map((exercise) => (
          <Card
            key={exercise.id}
            title={`${exercise.number}. ${exercise.title}`}
            badges={badge(exercise)}
            isCurrent={exercise.id === workspace.current.value.exercise}
            autofocus={exercise === next}
            onSelect={() => open(exercise)}
          >
            {withCode(exercise.statement[0] ?? "")}
          </Card>
        ))}
      </Cards>
    </Dialog>
  );
}
