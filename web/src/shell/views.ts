import type { ComponentType } from "preact";
import type { Page, PageProps } from "../state/page.ts";
import type { ViewId } from "./view-id.ts";

export interface SideView {
  readonly id: ViewId;
  readonly label: string;
  /** Called when the view is first opened. Its component exists only while it is open. */
  readonly load: () => Promise<ComponentType<PageProps>>;
  /** Whether it has a tab just now; always, unless told. It may read signals. */
  readonly isOffered?: (page: Page) => boolean;
  /** A number for its tab. It may read signals. */
  readonly count?: (page: Page) => number | undefined;
}

/** The side views that follow the output, in the order of their tabs. */
export const SIDE_VIEWS: readonly SideView[] = [
  {
    id: "findings",
    label: "Findings",
    load: async () => (await import("../findings/findings-view.tsx")).FindingsView,
    count: (page) => page.runner.latest.value?.findings.value.length,
  },
  {
    id: "launches",
    label: "Launches",
    load: async () => (await import("../launches/launches-view.tsx")).LaunchesView,
    count: (page) => page.runner.report.value?.launchCount,
  },
  {
    id: "memory",
    label: "Memory",
    load: async () => (await import("../picture/picture-view.tsx")).PictureView,
  },
  {
    id: "profile",
    label: "Profile",
    load: async () => (await import("../profile/profile-view.tsx")).ProfileView,
  },
  {
    id: "debug",
    label: "Debug",
    load: async () => (await import("../debugger/debugger-view.tsx")).DebuggerView,
  },
  {
    id: "tensors",
    label: "Tensors",
    load: async () => (await import("../tensors/tensors-view.tsx")).TensorsView,
  },
  {
    id: "charts",
    label: "Charts",
    load: async () => (await import("../charts/charts-view.tsx")).ChartsView,
    count: (page) => page.runner.latest.value?.charts.value.length,
  },
  { id: "ttir", label: "TTIR", load: async () => (await import("../ttir/ttir-view.tsx")).TtirView },
  {
    id: "ptx",
    label: "PTX",
    load: async () => (await import("../gpu/ptx-view.tsx")).PtxView,
    isOffered: (page) => !page.isEmbedded,
  },
  {
    id: "compare",
    label: "Compare",
    load: async () => (await import("../gpu/compare-view.tsx")).CompareView,
    isOffered: (page) => page.gpu.target.value !== undefined,
  },
  {
    id: "history",
    label: "History",
    load: async () => (await import("../gpu/history-view.tsx")).HistoryView,
    isOffered: ({ gpu, isEmbedded }) =>
      gpu.target.value !== undefined || (!isEmbedded && gpu.history.runs.value.length > 0),
  },
  {
    id: "autotune",
    label: "Autotune",
    load: async () => (await import("../gpu/autotune-view.tsx")).AutotuneView,
    isOffered: (page) => page.gpu.target.value !== undefined,
    count: (page) => page.runner.report.value?.tunings.length,
  },
];
