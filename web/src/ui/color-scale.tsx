import { formatNumber } from "./format.ts";
import "./color-scale.css";

/** Colours for the values from `min` to `max`. */
export class ColorScale {
  static readonly #STEPS = 255;
  readonly min: number;
  readonly max: number;
  /** RGBA, four bytes for each step. */
  readonly #pixels: Uint8ClampedArray;
  readonly #colorAt: (share: number) => string;

  /** `colorAt` gives a CSS colour for each share from 0 to 1. */
  constructor(colorAt: (share: number) => string, min: number, max: number) {
    this.min = min;
    this.max = max;
    this.#colorAt = colorAt;
    const steps = ColorScale.#STEPS;
    const context = new OffscreenCanvas(steps, 1).getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error("This browser cannot draw on a canvas");
    for (let step = 0; step < steps; step++) {
      context.fillStyle = colorAt(step / (steps - 1));
      context.fillRect(step, 0, 1, 1);
    }
    this.#pixels = context.getImageData(0, 0, steps, 1).data;
  }

  get gradient(): string {
    const stops = Array.from({ length: 17 }, (_, step) => this.#colorAt(step / 16));
    return `linear-gradient(to right, ${stops.join(", ")})`;
  }

  /** One pixel for each value, which is clear where the value is missing. */
  paint(values: ArrayLike<number | null>, width: number, height: number): ImageData {
    const image = new ImageData(width, height);
    const target = new Uint32Array(image.data.buffer);
    const colors = new Uint32Array(this.#pixels.buffer);
    // Halved, so that the widest range of doubles does not overflow.
    const [low, span] = [this.min / 2, this.max / 2 - this.min / 2];
    for (let cell = 0; cell < target.length; cell++) {
      const value = values[cell] ?? Number.NaN;
      if (Number.isNaN(value)) continue;
      const share = span ? Math.max(0, Math.min(1, (value / 2 - low) / span)) : 0.5;
      target[cell] = colors[Math.round(share * (colors.length - 1))] ?? 0;
    }
    return image;
  }
}

export function ColorLegend({ scale }: { scale: ColorScale }) {
  return (
    <span class="color-legend">
      {formatNumber(scale.min)}
      <span role="img" aria-label="to" style={{ background: scale.gradient }} />
      {formatNumber(scale.max)}
    </span>
  );
}
