const PATHS = {
  send: "M8 13V3M3.5 7.5 8 3l4.5 4.5",
  succeeded: "m3.5 8.5 3 3 6-7",
  failed: "m4 4 8 8M12 4l-8 8",
  cancelled: "M4.5 4.5h7v7h-7z",
  skipped: "M4 8h8",
  partial: "M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11v11",
  running: "M8 2.5A5.5 5.5 0 1 1 2.5 8",
  pending: "M8 6.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3",
  awaiting_confirmation: "M8 3.5v5.5M8 12v.5",
  back: "M10 3.5 5.5 8l4.5 4.5",
  copy: "M6 6h7.5v7.5H6zM10 3.5v-1H2.5V10h1",
  attach: "M12.5 7.5 8 12a3 3 0 0 1-4.2-4.2l5-5a2 2 0 0 1 2.8 2.8l-5 5a1 1 0 0 1-1.4-1.4l4.3-4.3",
  rows: "M2.5 3h11v10h-11zM2.5 6.3h11M2.5 9.7h11M6 3v10",
  unknown: "M5.5 5.5a2.5 2.5 0 1 1 3.6 2.3C8.4 8.2 8 8.7 8 9.5M8 12.5v.3",
  record:
    "M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M8 6.8a1.2 1.2 0 1 0 0 2.4 1.2 1.2 0 0 0 0-2.4",
  replay: "M5 3.2v9.6L12.5 8z",
  more: "M6 3.5 10.5 8 6 12.5",
  undo: "M5.5 3 2.5 6l3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H6",
  download: "M8 2.5V10M4.5 7 8 10.5 11.5 7M3 13.5h10",
};

export type IconName = keyof typeof PATHS;

/** Without a label it is decoration, which screen readers pass over. */
export function Icon({ name, label }: { name: IconName; label?: string }) {
  return (
    <svg
      class={`icon ${name}`}
      viewBox="0 0 16 16"
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      <path d={PATHS[name]} />
    </svg>
  );
}
