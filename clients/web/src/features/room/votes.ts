/** Return the options with the most votes: several in a tie, and none if nobody voted. */
export function getLeadingOptions<T>(voteCounts: readonly (readonly [T, number])[]): T[] {
  const highestCount = Math.max(1, ...voteCounts.map(([, count]) => count));
  return voteCounts.filter(([, count]) => count === highestCount).map(([option]) => option);
}
