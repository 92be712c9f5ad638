/** Links carry these, so none ever changes. `kernelpad link --view` takes the same. */
export const VIEW_IDS = [
  "output",
  "findings",
  "launches",
  "memory",
  "profile",
  "debug",
  "tensors",
  "charts",
  "ttir",
  "ptx",
  "compare",
  "history",
  "autotune",
] as const;

export type ViewId = (typeof VIEW_IDS)[number];
