import type { JSX } from "preact";

export const ICONS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6 6 18",
  pause: "M8 5v14M16 5v14",
  play: "M8 5v14l11-7z",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  sound: "M4 9v6h4l5 4V5L8 9zM17 9a4 4 0 0 1 0 6M19.5 6a8 8 0 0 1 0 12",
  muted: "M4 9v6h4l5 4V5L8 9zM17 9.5l5 5M22 9.5l-5 5",
  life: "M12 21C6 16 2.5 12.5 2.5 8.5A5 5 0 0 1 12 6a5 5 0 0 1 9.5 2.5c0 4-3.5 7.5-9.5 12.5z",
  broken:
    "M12 21C6 16 2.5 12.5 2.5 8.5A5 5 0 0 1 12 6a5 5 0 0 1 9.5 2.5c0 4-3.5 7.5-9.5 12.5zM12 6l-2 5 4 2.5-2 4",
  star: "M12 3l2.8 5.8 6.2.9-4.5 4.4 1.1 6.3-5.6-3-5.6 3 1.1-6.3L3 9.7l6.2-.9z",
  spoon: "M13.5 10.5c-4-4 3-10.5 6.5-7s-2.5 11-6.5 7L4 20",
  pig: "M5.5 8 4 3l5.5 2.3a9 9 0 0 1 5 0L20 3l-1.5 5a8.5 8.2 0 1 1-13 0zM11 13h2a2.2 2.2 0 0 1 0 4.5h-2a2.2 2.2 0 0 1 0-4.5zM8.5 10v.1M15.5 10v.1",
  nose: "M13 3c0 5 3 8 5.5 12 1 2-.5 3.5-2.5 3.5-1.5 2.5-5 2.5-6.5 0-4 .5-5-4.5-1.5-5.5",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3.5c0 3 1 5 3.5 5M17 6h3.5c0 3-1 5-3.5 5M12 15v5M8 20h8",
  chart: "M5 20v-7M12 20V4M19 20V9",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v4M16 3v4",
  help: "M8.5 9a3.5 3.5 0 1 1 5.5 3c-1.5 1-2 1.5-2 3M12 19v.1",
  person: "M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8zM4 21a8 6 0 0 1 16 0",
  people:
    "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7zM2 20a7 5.5 0 0 1 14 0M16 4.5a3.3 3.3 0 0 1 0 6.3M18.5 15q3.5 1.5 3.5 5",
  code: "M10 3 7 21M17 3l-3 18M4 8.5h17M3 15.5h17",
  podium: "M2 21v-8h6.5V8h7v8H22v5zM8.5 13v8M15.5 16v5M12 3.5v.1",
  flag: "M5 21V4h15l-4 5 4 5H5",
  menu: "M4 6h16M4 12h16M4 18h16",
  globe: "M12 3a9 9 0 1 0 .1 0M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  flame: "M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-3 1-4 3-6 0 2 1 3 2 3 1-3 0-6 2-10z",
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}
