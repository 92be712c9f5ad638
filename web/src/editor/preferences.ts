import { preference } from "../state/preference.ts";

export const showsHints = preference("hints", true);
export const wrapsLines = preference("wrap", false);
export const runsOnEdit = preference("run-on-edit", false);
