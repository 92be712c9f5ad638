// The numbers of core/cli/system.h and core/support/cancellation.h.

export const EXIT = { failure: 1, usage: 2, timeout: 124, interrupted: 130, brokenPipe: 141 };
export const CANCELLATION = { none: 0, outOfTime: 1, fileChanged: 2 };
export const PHASE = { idle: 0, running: 1, interrupted: 2 };
