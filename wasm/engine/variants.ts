/** One of the linked modules, with the JavaScript that Emscripten wrote to load it. */
export interface Variant {
  readonly threaded: boolean;
  readonly wasmUrl: string;
  readonly loaderUrl: string;
}

// Each URL is written out in full, so that bundlers find the file.
const RELAXED: Variant = {
  threaded: true,
  wasmUrl: new URL("./relaxed.wasm", import.meta.url).href,
  loaderUrl: new URL("./relaxed.js", import.meta.url).href,
};
const THREADED: Variant = {
  threaded: true,
  wasmUrl: new URL("./threaded.wasm", import.meta.url).href,
  loaderUrl: new URL("./threaded.js", import.meta.url).href,
};
const BASELINE: Variant = {
  threaded: false,
  wasmUrl: new URL("./baseline.wasm", import.meta.url).href,
  loaderUrl: new URL("./baseline.js", import.meta.url).href,
};

const V128_ZERO = [0x41, 0x00, 0xfd, 0x0f]; // i32.const 0, i8x16.splat
const RELAXED_TRUNCATE = [0xfd, 0x81, 0x02]; // i32x4.relaxed_trunc_f32x4_s

/** Whether this engine accepts a function made of `instructions`, which leave one vector. */
function accepts(instructions: number[]): boolean {
  const header = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const types = [1, 5, 1, 0x60, 0, 1, 0x7b];
  const functions = [3, 2, 1, 0];
  const body = [0, ...instructions, 0x0b];
  const code = [10, body.length + 2, 1, body.length, ...body];
  return WebAssembly.validate(new Uint8Array([...header, ...types, ...functions, ...code]));
}

/** The fastest module that can run here. */
export function chooseVariant(canShareMemory: boolean): Variant {
  if (typeof WebAssembly === "undefined" || !accepts(V128_ZERO)) {
    throw new Error("Kernelpad needs WebAssembly with SIMD, which this browser lacks.");
  }
  if (!canShareMemory) return BASELINE;
  return accepts([...V128_ZERO, ...RELAXED_TRUNCATE]) ? RELAXED : THREADED;
}
