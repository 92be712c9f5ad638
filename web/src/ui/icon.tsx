/** Outlines on a 16 by 16 grid. */
const SHAPES = {
  bin: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9M6.7 7v4M9.3 7v4",
  book: "M8 4C6.5 2.8 4 2.6 2 3v9.5c2-.4 4.5-.2 6 1 1.5-1.2 4-1.4 6-1V3c-2-.4-4.5-.2-6 1zM8 4v9.5",
  bug: "M5 6.5h6v4a3 3 0 01-6 0zM6 6.5v-1a2 2 0 014 0v1M2 9.5h3M11 9.5h3M2.8 5.5L5 7.2M13.2 5.5L11 7.2M2.8 13.7l2.5-1.9M13.2 13.7l-2.5-1.9",
  chart: "M2.5 2.5v11h11M5 10.5l2.5-3.5 2.5 2 3.5-5",
  check: "M3 8.5l3.2 3.2L13 4.5",
  chevronDown: "M4 6.2l4 4 4-4",
  chevronRight: "M6.2 4l4 4-4 4",
  chip: "M4 4h8v8H4zM6.5 1.5V4M9.5 1.5V4M6.5 12v2.5M9.5 12v2.5M1.5 6.5H4M1.5 9.5H4M12 6.5h2.5M12 9.5h2.5",
  close: "M4 4l8 8M12 4l-8 8",
  code: "M5 4.5L1.5 8 5 11.5M11 4.5L14.5 8 11 11.5M9.2 3L6.8 13",
  compare: "M2.5 5h10M10 2.5L12.5 5 10 7.5M13.5 11h-10M6 8.5L3.5 11 6 13.5",
  copy: "M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1",
  download: "M8 2v8M4.8 7L8 10.2 11.2 7M2.5 11v2.5h11V11",
  external: "M9.5 2.5h4v4M13.5 2.5l-6 6M11.5 9.5v4h-9v-9h4",
  file: "M3.5 1.8H9l3.5 3.5v8.9h-9zM9 1.8v3.5h3.5",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  folder: "M1.8 3h4.4l1.5 2h6.5v8H1.8z",
  grid: "M2.5 2.5h4.2v4.2H2.5zM9.3 2.5h4.2v4.2H9.3zM2.5 9.3h4.2v4.2H2.5zM9.3 9.3h4.2v4.2H9.3z",
  help: "M8 1.7a6.3 6.3 0 100 12.6A6.3 6.3 0 008 1.7zM6.2 6.4a1.8 1.8 0 113 1.3C8.6 8.2 8 8.4 8 9.2M8 11.4v.1",
  link: "M6.5 9.5l3-3M7 4.5l1.3-1.3a3.18 3.18 0 014.5 4.5L11.5 9M9 11.5l-1.3 1.3a3.18 3.18 0 01-4.5-4.5L4.5 7",
  list: "M5.5 4h8M5.5 8h8M5.5 12h8M2.5 4h.1M2.5 8h.1M2.5 12h.1",
  minus: "M3 8h10",
  moon: "M13.5 9.7A5.9 5.9 0 016.3 2.5a5.9 5.9 0 107.2 7.2z",
  pause: "M4.5 3.5h1.5v9H4.5zM10 3.5h1.5v9H10z",
  pencil: "M2.5 13.5l.7-3.2 7.8-7.8 2.5 2.5-7.8 7.8zM9.5 4L12 6.5",
  play: "M4.5 3v10l8.5-5z",
  plus: "M8 3v10M3 8h10",
  search: "M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM10.3 10.3l3.4 3.4",
  sliders: "M2 4.5h7M12 4.5h2M2 11.5h2M7 11.5h7M10.5 2.5v4M5.5 9.5v4",
  stepInto: "M3 2.5h2.5A2.5 2.5 0 018 5v4.5M5.3 7L8 9.7 10.7 7M7.7 13.2h.6v.1h-.6z",
  stepOut: "M8 10V7a2.5 2.5 0 012.5-2.5H14M11.5 2L14 4.5 11.5 7M7.7 13.2h.6v.1h-.6z",
  stepOver: "M2 9a6.2 6.2 0 0111.3-2M13.8 3.3V7.3H9.8M7.7 12.2h.6v.1h-.6z",
  stop: "M4 4h8v8H4z",
  sun: "M8 5.3a2.7 2.7 0 100 5.4 2.7 2.7 0 000-5.4zM8 1.5v1.2M8 13.3v1.2M1.5 8h1.2M13.3 8h1.2M3.4 3.4l.85.85M11.75 11.75l.85.85M3.4 12.6l.85-.85M11.75 4.25l.85-.85",
  terminal: "M3 4.5L6.5 8 3 11.5M8.5 11.5H13",
  warning: "M8 2.2l6.3 11H1.7zM8 6.5v3M8 11.3v.1",
};

export type IconShape = keyof typeof SHAPES;

const SOLID: readonly IconShape[] = ["pause", "play", "stop"];

export function Icon({ shape }: { shape: IconShape }) {
  return (
    <svg
      class="icon"
      viewBox="0 0 16 16"
      width="16"
      height="16"
      fill={SOLID.includes(shape) ? "currentColor" : "none"}
      stroke="currentColor"
      stroke-width="1.4"
      stroke-linecap="round"
      stroke-linejoin="round"
      aria-hidden="true"
    >
      <path d={SHAPES[shape]} />
    </svg>
  );
}
