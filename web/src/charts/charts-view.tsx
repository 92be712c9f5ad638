import type { Chart } from "kernelpad";
import type { PageProps } from "../state/page.ts";
import { EmptyState } from "../ui/empty-state.tsx";
import { ImagePlot } from "./image-plot.tsx";
import { SeriesPlot } from "./series-plot.tsx";
import "./charts-view.css";

function Figure({ chart: { title, columns, plots } }: { chart: Chart }) {
  return (
    <section class="chart">
      {title && <h2>{title}</h2>}
      <div class="plots" style={{ "--columns": columns }}>
        {plots.map((plot, index) => (
          <figure key={index} class="plot">
            {plot.title && plot.title !== title && <figcaption>{plot.title}</figcaption>}
            {plot.image && <ImagePlot plot={plot} image={plot.image} />}
            {(!plot.image || plot.series.length > 0) && <SeriesPlot plot={plot} />}
          </figure>
        ))}
      </div>
    </section>
  );
}

export function ChartsView({ page }: PageProps) {
  const run = page.runner.latest.value;
  const charts = run?.charts.value ?? [];
  if (charts.length === 0) {
    return (
      <EmptyState icon="chart" title={run?.isActive ? "Running…" : "No charts"}>
        What a script draws with <code>matplotlib.pyplot</code> or{" "}
        <code>triton.testing.perf_report</code> appears here.
      </EmptyState>
    );
  }
  return (
    <section class="view-body" aria-label="Figures" tabIndex={0}>
      {charts.map((chart, index) => (
        <Figure key={index} chart={chart} />
      ))}
    </section>
  );
}
