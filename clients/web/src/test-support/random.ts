// Seeded randomness for tests.

/** Return a deterministic replacement for `Math.random`, which uses the Mulberry32 algorithm. */
export function createRng(seed: number): () => number {
  let state = seed;
  return () => {
    state = state + 0x6d2b79f5 | 0;
    let bits = Math.imul(state ^ state >>> 15, state | 1);
    bits ^= bits + Math.imul(bits ^ bits >>> 7, bits | 61);
    return ((bits ^ bits >>> 14) >>> 0) / 2 ** 32;
  };
}

/** Return an integer from `min` to `max`, both included. */
export function drawInteger(rng: () => number, min: number, max: number): number {
  return min + Math.floor(rng() * (max - min + 1));
}
