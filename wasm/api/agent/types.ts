// What a run on an agent's GPU adds to the public API. See docs/javascript-api.md.

export interface GpuInfo {
  readonly name: string;
  /** The compute capability times ten. */
  readonly architecture: number;
  /** Whether it is the stand-in driver, whose times say nothing about a GPU. */
  readonly isEmulated: boolean;
}

/** The repeats of one launch, each between two CUDA events, after a warm-up and an L2 flush. */
export interface GpuTiming {
  readonly medianMs: number;
  /** The 20th and 80th percentiles. */
  readonly lowMs: number;
  readonly highMs: number;
  readonly repeats: number;
  /** Counts each storage in full: once if the kernel may read it, and once if it may write it. */
  readonly gigabytesPerSecond: number;
  /** For each thread, as is `spillBytes`. */
  readonly registers: number;
  readonly spillBytes: number;
  readonly sharedBytes: number;
}

/** Between the GPU and the interpreter, in the storage behind one parameter, over all launches. */
export interface Difference {
  readonly kernel: string;
  readonly tensor: string;
  /** As `triton.language` names it. */
  readonly dtype: string;
  readonly launches: number;
  readonly elements: number;
  readonly differing: number;
  /** Absent if no element differs. The three values are text, as they need not be finite. */
  readonly largest?: {
    readonly distance: string;
    /** From the start of the storage. */
    readonly index: number;
    readonly onGpu: string;
    readonly onInterpreter: string;
  };
}
