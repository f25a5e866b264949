// Line icons on a 40 by 40 grid. They are decorative, so text must always accompany them.
const PATHS = {
  bag:
    "M15 13C8 19 4 26 5 31s6 6 15 6 14-1 15-6-3-12-10-18zm0 0-4-9c3 2 6-2 9 0s6-2 9 0l-4 9m0 0c4-1 7 1 8 5M16 19c-2 3-3 6-3 9",
  graph:
    "M4 3v33h33M9 7l27 23M23 5h5v5h-5zm8 8h5v5h-5zM15 21a2.5 2.5 0 1 0-5 0 2.5 2.5 0 1 0 5 0m8 8a2.5 2.5 0 1 0-5 0 2.5 2.5 0 1 0 5 0",
  sum: "M8 3h24v34H8zm13 8h6m-6 8h6m-14 0h5m-2.5-2.5v5M13 25h14m-8 6h8",
  envelope: "M3 9h34v23H3zm0 0 14 11m6 0L37 9M23.5 22a3.5 3.5 0 1 0-7 0 3.5 3.5 0 1 0 7 0",
  scales: "M20 5v30m-7 0h14M7 12l26-4M7 12 2 25c2 4 8 4 10 0zM33 8l-5 13c2 4 8 4 10 0z",
};

export type IconShape = keyof typeof PATHS | { path: string };

export function Icon({ shape }: { shape: IconShape }) {
  return (
    <svg class="icon" viewBox="0 0 40 40" aria-hidden="true">
      <path d={typeof shape === "string" ? PATHS[shape] : shape.path} />
    </svg>
  );
}
