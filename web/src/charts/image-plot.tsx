import { scaleLinear } from "d3-scale";
import * as colors from "d3-scale-chromatic";
import type { ChartImage, Plot } from "kernelpad";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { ColorLegend, ColorScale } from "../ui/color-scale.tsx";

type Colormap = (share: number) => string;

const gray = scaleLinear(["black", "white"]);
const blueToRed = scaleLinear([0, 0.5, 1], ["blue", "white", "red"]);

/** By Matplotlib's names, in lower case. */
const COLORMAPS = new Map<string, Colormap>(
  Object.entries({
    viridis: colors.interpolateViridis,
    plasma: colors.interpolatePlasma,
    inferno: colors.interpolateInferno,
    magma: colors.interpolateMagma,
    cividis: colors.interpolateCividis,
    turbo: colors.interpolateTurbo,
    blues: colors.interpolateBlues,
    greens: colors.interpolateGreens,
    greys: colors.interpolateGreys,
    reds: colors.interpolateReds,
    rdbu: colors.interpolateRdBu,
    spectral: colors.interpolateSpectral,
    gray,
    grey: gray,
    binary: (share: number) => gray(1 - share),
    bwr: blueToRed,
    coolwarm: scaleLinear([0, 0.5, 1], ["#3b4cc0", "#dddddd", "#b40426"]),
    hot: scaleLinear([0, 0.37, 0.75, 1], ["black", "red", "yellow", "white"]),
  }),
);

function colormapNamed(name: string): Colormap | undefined {
  const isReversed = name.endsWith("_r");
  const forward = COLORMAPS.get((isReversed ? name.slice(0, -2) : name).toLowerCase());
  return forward && isReversed ? (share) => forward(1 - share) : forward;
}

function trueColors({ width, height, channels, values }: ChartImage): ImageData {
  const pixels = new ImageData(width, height);
  pixels.data.fill(255);
  values.forEach((value, place) => {
    pixels.data[4 * Math.floor(place / channels) + (place % channels)] = 255 * (value ?? 0);
  });
  return pixels;
}

export function ImagePlot({ plot, image }: { plot: Plot; image: ChartImage }) {
  const { width, height, channels, values, shape, min, max } = image;
  const canvas = useRef<HTMLCanvasElement>(null);
  const colormap = colormapNamed(image.colormap);
  const scale = useMemo(
    () =>
      channels === 1 ? new ColorScale(colormap ?? colors.interpolateViridis, min, max) : undefined,
    [image],
  );
  useLayoutEffect(() => {
    if (values.length === 0) return;
    const pixels = scale?.paint(values, width, height) ?? trueColors(image);
    canvas.current?.getContext("2d")?.putImageData(pixels, 0, 0);
  }, [image]);

  const size = shape.join(" × ");
  return (
    <>
      <canvas
        class="plot-image"
        ref={canvas}
        width={width}
        height={height}
        style={{ "--ratio": Math.max(1 / 4, Math.min(8, shape[1] / shape[0])) }}
        role="img"
        aria-label={`An image of ${size} values`}
      />
      <p class="plot-legend muted">
        {scale && <ColorLegend scale={scale} />}
        <span>{width < shape[1] || height < shape[0] ? `${size}, thinned` : size}</span>
        {plot.y.label && <span>Rows: {plot.y.label}</span>}
        {plot.x.label && <span>Columns: {plot.x.label}</span>}
        {scale && !colormap && <span>Shown in viridis, as {image.colormap} is not available</span>}
      </p>
    </>
  );
}
