/** A row of `capacity` card slots, of which the first `filledCount` are filled. */
export function CardSlots({ filledCount, capacity }: { filledCount: number; capacity: number }) {
  return (
    <span class="card-slots" aria-hidden="true">
      {Array.from({ length: capacity }, (_, index) => <i key={index} data-filled={index < filledCount} />)}
    </span>
  );
}
