import type { Mismatch, RunReport, Subject, TensorEntry } from "kernelpad";

/** A tensor, or its difference from another. */
export interface TensorChoice {
  readonly tensor: TensorEntry;
  readonly against?: TensorEntry;
}

export function haveOneShape(a: TensorEntry, b: TensorEntry): boolean {
  return a.shape.join() === b.shape.join();
}

/** Ids last only for one run, so a choice is found again by its name. */
function findAgain({ tensors }: RunReport, old: TensorEntry | undefined): TensorEntry | undefined {
  const namesakes = tensors.filter(
    ({ name, origin }) => name === old?.name && origin === old.origin,
  );
  return namesakes.find(({ id }) => id === old?.id) ?? namesakes[0];
}

function usualChoice({ tensors, mismatch }: RunReport): TensorChoice | undefined {
  const withId = (wanted: number | undefined) => tensors.find(({ id }) => id === wanted);
  const lastGlobal = tensors.findLast(({ origin }) => origin === "global");
  const tensor = withId(mismatch?.actual) ?? lastGlobal ?? tensors.at(-1);
  return tensor && { tensor, against: withId(mismatch?.expected) };
}

/** The choice in this report's terms; failing that its failed comparison, or its last tensor. */
export function resolveChoice(report: RunReport, wanted?: TensorChoice): TensorChoice | undefined {
  const tensor = findAgain(report, wanted?.tensor);
  if (!tensor) return usualChoice(report);
  const against = findAgain(report, wanted?.against);
  return { tensor, against: against && haveOneShape(tensor, against) ? against : undefined };
}

/** The report's failed comparison, if that is what is chosen. */
export function mismatchOf({ mismatch }: RunReport, choice: TensorChoice): Mismatch | undefined {
  const isChosen =
    mismatch?.actual === choice.tensor.id && mismatch.expected === choice.against?.id;
  return isChosen ? mismatch : undefined;
}

export function subjectOf(report: RunReport, choice: TensorChoice): Subject {
  const { tensor, against } = choice;
  if (!against) return tensor.id;
  return mismatchOf(report, choice) ?? { actual: tensor.id, expected: against.id };
}
