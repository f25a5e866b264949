// The animated logo: a line rotates until it separates the chairs from the tables.
const CHAIR_PATHS = [
  "M30 128V76h5v27h22v25m0-25v5H30m0 12h27",
  "M76 140l4-20h22l4 20m-26-20-7-27m1 5h5l3 13M80 120v-4h22v4",
  "M128 142l3-26h16l3 26m-23-26h24v-4h-24zm2 17h20",
];
const TABLE_PATHS = [
  "M122 14h52v5h-52zm5 5-3 26m45-26 3 26m-45-21h42",
  "M190 28h40v4h-40zm20 4v27m-11 4c5 0 11-1 11-4 0 3 6 4 11 4z",
  "M244 44h46v5h-46zm3 5v33m40-33v33m-18-33v19h18m-18-10h18",
];

export function Logo() {
  return (
    <svg class="logo" viewBox="0 0 300 150" aria-hidden="true">
      <path class="furniture negative" d={CHAIR_PATHS.join("")} />
      <path class="furniture positive" d={TABLE_PATHS.join("")} />
      <path class="previous-line" opacity={0.25} d="M12 112 288 14" />
      <path class="previous-line" opacity={0.45} d="M8 62 292 96" />
      <g class="logo-thread">
        <path class="thread" d="M14 26 286 132" />
        <circle class="pinhead" cx={14} cy={26} r={5} />
        <circle class="pinhead" cx={286} cy={132} r={5} />
      </g>
    </svg>
  );
}
